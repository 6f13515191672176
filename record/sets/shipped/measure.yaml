# A rule set for Umpire. Copy it, change it, and name your copy in a game file: rules: {set: ours.yaml}
title: Measure
suits: any game
# With no kinds of move, Umpire tells each move's length, and holds a unit to its `move` if it has one.
turns: free
notes:
  - {say: is nearest to, of: enemies}
