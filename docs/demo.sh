# The README's tour, and then a step further. `make demo` runs it.
auctions count
auctions validate 1H P X || test $? = 1
auctions sample -n 2 --seed 1 --length 8-12 --contract 4S
auctions stats data/robots.pbn --sequence "1NT-?"
auctions explore data/robots.pbn --system data/system.csv -o explorer.html

auctions check data/match.lin data/robots.pbn
auctions sample -n 3 --seed 1 --like data/robots.pbn
auctions odds "15-17 balanced 5M"
auctions compare data/robots.pbn --sequence "1NT/1M" --hand "15-17 balanced 5M"
auctions system data/system.csv
