# A rule set for Umpire. Copy it, change it, and name your copy in a game file: rules: {set: ours.yaml}
# Its figures come from players' summaries. Check them against your own rule book.
title: Skirmish
suits: One Page Rules
tables: [6x4 ft, 4x4 ft]
zone_depth: 12 in
turns: alternating_units
move: 6 in  # For a unit that gives none.
travel: {measure: furthest_point}
# A move is the first of these that allows it.
moves:
  - name: advance
    allowance: move
    stays: {over: 1 in, from: units}  # Friends too.
  - name: rush
    allowance: 2 move
    stays: {over: 1 in, from: units}
  - name: charge
    allowance: 2 move
    ends: {within: 0, of: enemies}  # In touch.
cohesion: {link: 1 in, span: 9 in}
reserves: {over: 9 in, from: enemies}
objectives: {within: 3 in, held_by: one_side_alone, stays_held: yes}
