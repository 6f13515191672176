# A rule set for Umpire. Copy it, change it, and name your copy in a game file: rules: {set: ours.yaml}
# Its figures come from players' summaries. Check them against your own rule book.
title: Platoons
suits: Bolt Action
tables: [6x4 ft, 4x4 ft]
zone_depth: 12 in
turns: alternating_units  # In any order: whoever moves has the turn.
move: 6 in  # For a unit that gives none.
# A move is the first of these that allows it.
moves:
  - name: advance
    allowance: move
    stays: {over: 1 in, from: enemies}
  - name: run
    allowance: 2 move
    stays: {over: 1 in, from: enemies}
  - name: assault
    allowance: 2 move
    ends: {within: 0, of: enemies}  # In touch.
cohesion: {link: 1 in}
notes:
  - {say: is within reach of, within: 6 in, of: friends, type: officer}
