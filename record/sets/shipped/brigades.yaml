# A rule set for Umpire. Copy it, change it, and name your copy in a game file: rules: {set: ours.yaml}
# Its figures come from players' summaries. Check them against your own rule book.
title: Brigades
suits: Black Powder
tables: [8x6 ft, 6x4 ft, 12x6 ft]
zone_depth: 12 in
turns: by_side
move: {infantry: 12 in, cavalry: 18 in, artillery: 6 in}  # By a unit's type, if it gives none.
travel:
  measure: centre
  going: {difficult: 2, very_difficult: 2}  # It counts double.
moves:
  - {name: one move, allowance: move}
  - {name: two moves, allowance: 2 move}
  - {name: three moves, allowance: 3 move}
notes:
  - {say: takes orders from, of: friends, type: commander}
  - {say: is close to, within: 12 in, of: enemies}
