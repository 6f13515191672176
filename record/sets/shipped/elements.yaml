# A rule set for Umpire. Copy it, change it, and name your copy in a game file: rules: {set: ours.yaml}
# Its figures come from players' summaries. Check them against your own rule book.
title: Elements
suits: DBA
tables: [600x600 mm, 800x800 mm]
turns: by_side
travel: {measure: furthest_point}
# Give each unit its `move` in the game file, such as `3 bw`: three widths of its own base.
moves:
  - {name: move, allowance: move}
notes:
  - {say: is in the threat zone of, within: 1 bw, of: enemies, in_their: ahead}
  - {say: is on the front of, within: 1 bw, of: enemies, in_their: front}
  - {say: is on the flank of, within: 1 bw, of: enemies, in_their: flank}
  - {say: is on the rear of, within: 1 bw, of: enemies, in_their: rear}
