# A rule set for Umpire. Copy it, change it, and name your copy in a game file: rules: {set: ours.yaml}
# Its figures come from players' summaries. Check them against your own rule book.
title: Squads
suits: Warhammer 40,000 (2026)
tables: [60x44 in, 44x30 in, 90x44 in]
zone_depth: 12 in
turns: by_side
phases: [Movement, Shooting, Charge, Fight]
travel: {measure: centre}  # Turning is free.
# A move is the first of these that allows it. Give each unit its `move` in the game file.
moves:
  - name: normal
    allowance: move
    starts: {over: 2 in, from: enemies}
    stays: {over: 2 in, from: enemies}
  - name: advance
    allowance: move + D6
    starts: {over: 2 in, from: enemies}
    stays: {over: 2 in, from: enemies}
  - name: fall back
    allowance: move
    starts: {within: 2 in, of: enemies}
    ends: {over: 2 in, from: enemies}
  - name: charge
    phase: Charge
    allowance: 2D6
    starts: {over: 2 in, from: enemies}
    ends: {within: 2 in, of: enemies}
cohesion: {link: 2 in, span: 9 in}  # To one mate, and to all.
reserves: {over: 8 in, from: enemies}
objectives: {within: 3 in, held_by: greater_control}
