# A short tour, run by `make demo`.
auctions validate 1NT P 2C P 2H P 4H AP
auctions check data/match.lin data/robots.pbn
auctions stats data/robots.pbn --sequence "1NT-?"
auctions extract data/robots.pbn --sequence "1NT-2C-2M-4M" --verbatim
auctions count
auctions count --sequence "7H-(?)" --by call
auctions count --bids 1C-1H --by bid-count
auctions list --start 100000000000000000000000000000000000000000000000 --limit 1
auctions sample -n 5 --seed 1 --like data/ordinary.txt --sequence 1NT
auctions cases --format csv | head -n 3
auctions explore data/robots.pbn -o explorer.html
