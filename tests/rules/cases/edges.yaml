# The corners of the rules that the other files leave out. CD 200 and tolerance 2.
games:
  duel: &duel
    table: {size: [1800, 1200]}
    rules: {critical_distance: 200}
    entry_points: &entries
      - {name: South, at: [900, 0], side: Blue}
      - {name: North, at: [900, 1200], side: Red}
      - {name: West, at: [0, 600]}
    units:
      - {name: Foot, side: Blue, base: &base {size: [60, 40]}}
      - {name: Guard, side: Blue, base: *base}
      - {name: Scouts, side: Blue, base: {diameter: 40}}
      - {name: Horse, side: Red, base: *base}
      - {name: Guns, side: Red, range: 600, base: *base}
  free: &free {<<: *duel, rules: {critical_distance: 200, sequence: free}}

cases:
  - name: S1 a move in setup is out of phase but takes effect, and undo takes back the end
    game: *duel
    steps:
      - do: undo
      - do: {place: {unit: Foot, at: [500, 100], facing: 0}}
      - do: {move: {unit: Foot, to: [500, 400]}}
        expect: {findings: [wrong-phase]}
      - do: pass
        expect: {findings: [wrong-phase]}
      - do: start
      - do: start
        expect: {findings: [wrong-phase]}
      - do: end
      - do: undo
      - do: {move: {unit: Foot, to: [500, 450]}}
        expect: {length_mm: 50}

  - name: S2 two players against three are spread as evenly as they can be
    game:
      <<: *duel
      rules: {first_player: B2}
      sides:
        - {name: Blue, players: [{name: B1}, {name: B2}]}
        - {name: Red, players: [{name: R1}, {name: R2}, {name: R3}]}
    expect_game: {notes: [unequal-commanders]}
    steps:
      - do: start
      - do: {pass: {to: R1}}
      - do: {pass: {to: R2}}
      - do: {pass: {to: B1}}
      - do: {pass: {to: R3}}
      - do: {pass: {to: B2}}

  - name: S4 putting an earlier unit back makes room under the cap
    game: *duel
    steps:
      - do: {place: {unit: Foot, at: [500, 100], facing: 0}}
      - do: {place: {unit: Guard, at: [700, 100], facing: 0}}
      - do: {place: {unit: Horse, at: [500, 1100], facing: 180}}
      - do: start
      - do: pass
      - do: {move: {unit: Horse, to: [500, 1000]}}
      - do: pass
      - do: {move: {unit: Foot, to: [500, 200]}}
      - do: {move: {unit: Guard, to: [700, 200]}}
        expect: {findings: [too-many-units]}
      - do: {move: {unit: Foot, to: [500, 102]}}
      - do: {move: {unit: Guard, to: [700, 210]}}
        expect: {length_mm: 110}

  - name: S5 after an enemy has shifted a unit, its commander's move is an ordinary one
    game: *duel
    steps:
      - do: {place: {unit: Foot, at: [500, 100], facing: 0}}
      - do: {place: {unit: Horse, at: [500, 1100], facing: 180}}
      - do: start
      - do: {move: {unit: Foot, to: [500, 200]}}
      - do: {move: {unit: Horse, to: [500, 1000]}}
        expect: {findings: [out-of-turn]}
      - do: pass
      - do: {move: {unit: Horse, to: [500, 850]}}
        expect: {length_mm: 150}
      - do: pass
        expect: {state: {phase: uncontested}}

  - name: M1 exactly the limit plus the tolerance is legal
    game: *free
    steps:
      - do: {place: {unit: Foot, at: [500, 100], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [621.2, 261.6]}}
      - do: {move: {unit: Foot, to: [621.2, 463.61]}}
        expect: {findings: [too-far]}

  - name: M2 a lifted unit finds a bridge that is exactly as wide as its base
    game:
      <<: *free
      terrain:
        - {name: River, outline: [[0, 500], [1800, 500], [1800, 540], [0, 540]], going: impassable}
        - {name: Bridge, outline: [[870, 490], [930, 490], [930, 550], [870, 550]], going: good}
    steps:
      - do: {place: {unit: Foot, at: [870, 440], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [870, 600]}}
        expect: {notes: [detour], length_mm: 180}

  - name: S7 a unit that was ruled one too many may go back after room is made for it
    game: *duel
    steps:
      - do: {place: {unit: Foot, at: [100, 100], facing: 0}}
      - do: {place: {unit: Horse, at: [500, 1000], facing: 0}}
      - do: {place: {unit: Guns, at: [900, 1000], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [100, 150]}}
      - do: pass
      - do: {move: {unit: Horse, to: [500, 950]}}
      - do: {move: {unit: Guns, to: [900, 950]}}
        expect: {findings: [too-many-units]}
      - do: {move: {unit: Horse, to: [500, 1000]}}
      - do: pass
      - do: {move: {unit: Guns, to: [900, 1000]}}
        expect: {notes: [put-back]}

  - name: M2 a unit that was driven into a river leaves it only by the bank that it came from
    game:
      <<: *free
      terrain: [{name: River, outline: [[0, 400], [1800, 400], [1800, 440], [0, 440]], going: impassable}]
    steps:
      - do: {place: {unit: Foot, at: [500, 300], facing: 0}}
      - do: {place: {unit: Guard, at: [900, 300], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [500, 419]}}
        expect: {findings: [impassable]}
      - do: {move: {unit: Guard, to: [900, 450]}}
        expect: {findings: [impassable]}
      - do: next
      - do: {move: {unit: Foot, to: [500, 560]}}
        expect: {findings: [impassable]}
      - do: {move: {unit: Guard, to: [900, 560]}}
        expect: {findings: [impassable]}
      - do: undo
      - do: {move: {unit: Guard, to: [960, 330]}}

  - name: M2 a unit in impassable ground may back out of it but not go on
    game:
      <<: *free
      terrain: [{name: River, outline: [[0, 500], [1800, 500], [1800, 560], [0, 560]], going: impassable}]
    steps:
      - do: {place: {unit: Foot, at: [300, 490], facing: 0}}
      - do: {place: {unit: Guard, at: [600, 490], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [300, 400]}}
      - do: {move: {unit: Guard, to: [600, 620]}}
        expect: {findings: [impassable]}

  - name: M3 bad going stops a unit again once it has left the last
    game:
      <<: *free
      terrain:
        - {name: First, outline: [[0, 300], [1800, 300], [1800, 400], [0, 400]], going: difficult}
        - {name: Joined, outline: [[0, 400], [600, 400], [600, 600], [0, 600]], going: difficult}
        - {name: Apart, outline: [[900, 450], [1800, 450], [1800, 600], [900, 600]], going: difficult}
    steps:
      - do: {place: {unit: Foot, at: [300, 350], facing: 0}}
      - do: {place: {unit: Guard, at: [1400, 350], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [300, 520]}}
      - do: {move: {unit: Guard, to: [1400, 520]}}
        expect: {findings: [going-stop], detail: {going-stop: {with: Apart, by_mm: 90}}}

  - name: M3 a corner that swings through a wall is caught, unless the unit could have stepped away
    game: {<<: *free, terrain: [{name: Wall, line: [[0, 400], [1800, 400]], barrier: true}]}
    steps:
      - do: {place: {unit: Foot, at: [300, 375], facing: 0}}
      - do: {place: {unit: Guard, at: [600, 375], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [300, 375], facing: 180, via: []}}
        expect: {findings: [barrier-stop]}
      - do: {move: {unit: Guard, to: [600, 375], facing: 180}}
        expect: {notes: [detour]}

  - name: M4 a gap of the tolerance is touching, and one that began so may not push through
    game: *free
    steps:
      - do: {place: {unit: Foot, at: [900, 400], facing: 0}}
      - do: {place: {unit: Horse, at: [900, 600], facing: 180}}
      - do: start
      - do: next
      - do: {move: {unit: Foot, to: [900, 557.9]}}
      - do: undo
      - do: {move: {unit: Foot, to: [900, 558]}}
        expect: {findings: [enemy-contact], detail: {enemy-contact: {stop_at: [900, 557]}}}
      - do: {move: {unit: Foot, to: [900, 700], via: []}}
        expect: {findings: [enemy-contact]}

  - name: M5 a unit inside CD may circle the enemy, but not go out and come back
    game: *free
    steps:
      - do: {place: {unit: Scouts, at: [900, 460], facing: 0}}
      - do: {place: {unit: Horse, at: [900, 600], facing: 180}}
      - do: start
      - do: {move: {unit: Scouts, to: [900, 440], via: [[900, 400]]}}
        expect: {findings: [critical-distance-stop], detail: {critical-distance-stop: {by_mm: 40, stop_at: [900, 400]}}}
      - do: undo
      - do: {move: {unit: Scouts, to: [1026, 508]}}
        expect: {notes: [detour], length_mm: 141.3}

  - name: D5 a counter that finds its entry point blocked walks back along the hexes
    game:
      <<: *duel
      march:
        routes:
          - {side: Blue, hexes: [B1, b2, b3, b4], to: South}
          - {side: Blue, hexes: [B1, b2, w3], to: West}
          - {side: Red, hexes: [R1, r2], to: North}
        counters:
          - {name: Van, side: Blue, start: B1, guard: true, destination: South, units: [Foot]}
          - {name: Main, side: Blue, start: B1, units: [Guard]}
          - {name: Enemy, side: Red, start: R1, guard: true, destination: North, units: [Horse]}
    steps:
      - do: {place: {unit: Guns, at: [900, 400], facing: 180}}
      - do: {march: {dice: {Van: 4, Main: 3, Enemy: 2}}}
      - do: {divert: {units: [Foot], to: West}}
        expect: {state: {counters: {Van: b4, Main: b3}}}
      - do: {march: {dice: {Van: 3, Main: 1}}}
        expect: {state: {counters: {Van: w3, Main: arrived}}}
      - do: {march: {dice: {Van: 1}}}
      - do: start
      - do: {deploy: {unit: Foot, at: [60, 700], facing: 90}}

  - name: A6 a jumper stops behind engaged counters
    game:
      <<: *duel
      march:
        routes:
          - {side: Blue, hexes: [B1, b2, b3, x1, x2, b6], to: West}
          - {side: Red, hexes: [R1, x2, x1, r4], to: North}
        hexes: {b2: forward_3}
        counters:
          - {name: Van, side: Blue, start: B1, guard: true, destination: West, units: [Foot]}
          - {name: Main, side: Blue, start: B1, units: [Guard]}
          - {name: Enemy, side: Red, start: R1, guard: true, destination: North, units: [Horse]}
    steps:
      - do: {march: {dice: {Van: 3, Main: 1, Enemy: 1}}}
        expect: {state: {counters: {Van: engaged, Enemy: engaged}}}
      - do: {march: {dice: {Main: 1}}}
        expect: {state: {counters: {Main: b3}}}
