# The README's tour. `make demo` runs it.
auctions patterns
auctions count --bids 1C-1H --by bid-count --verify
auctions validate 1H P X || test $? = 1
auctions list --bids 1C-1H -o small.csv
auctions sample -n 1000 --seed 1 --length 8-20 -o sample.pbn
auctions check small.csv sample.pbn

auctions stats data/robots.pbn --sequence "1NT-?"
auctions explore data/robots.pbn --system data/system.csv -o explorer.html

auctions deal --sequence "1NT-2C-?" --seed 1 -o stayman.pbn
auctions odds "15-17 balanced 5M"
auctions system data/system.csv
