# Rule sets, and house rules. An inch is 25.4 mm, and the tolerance is 2.
games:
  squads: &squads
    table: {size: [1500, 1100]}
    rules: {set: squads, sequence: free}
    zones: [{side: Blue, outline: [[0, 0], [1500, 0], [1500, 300], [800, 300], [800, 200], [700, 200], [700, 300], [0, 300]]}]
    objectives: [{name: Mast, at: [1200, 600], diameter: 40}]
    units:
      - {name: Hero, side: Blue, move: 5 in, control: 3, base: &model {diameter: 30}}
      - {name: Four, side: Blue, move: 5 in, bases: [*model, *model, *model, *model]}
      - {name: Tank, side: Blue, move: 10 in, base: {size: [200, 60]}}
      - {name: Ogre, side: Red, move: 5 in, base: *model}
      - {name: Twins, side: Red, move: 5 in, bases: [*model, *model]}
      - {name: Stray, side: Red, base: *model}
  turns: &turns {<<: *squads, rules: {set: squads}}
  skirmish: &skirmish {<<: *squads, rules: {set: skirmish}}
  ranks: &ranks
    table: {size: [1800, 1200]}
    rules: {set: brigades, sequence: free}
    terrain:
      - {name: Bog, outline: [[0, 300], [600, 300], [600, 400], [0, 400]], going: difficult}
      - {name: Pond, outline: [[990, 200], [1010, 200], [1010, 400], [990, 400]], going: difficult}
      - {name: Crag, outline: [[1400, 300], [1500, 300], [1500, 400], [1400, 400]], going: impassable}
    units:
      - {name: Foot, side: Blue, base: &stand {size: [40, 20]}}
      - {name: Spears, side: Blue, move: 2 bw, base: *stand}
      - {name: General, side: Blue, type: commander, base: *stand}
      - {name: Horde, side: Red, move: 2 bw, base: *stand}
  first: &first
    table: {size: [1800, 1200]}
    rules: {critical_distance: 200, sequence: free, move: {cavalry: 300}}
    units:
      - {name: Horse, side: Blue, type: cavalry, base: *stand}
      - {name: Guns, side: Blue, move: 100, base: *stand}
      - {name: Foot, side: Blue, base: *stand}

cases:
  - name: the kind and the roll change at the limit plus the tolerance
    game: *squads
    expect_game: {notes: [not-checked]}
    steps:
      - do: {place: {unit: Hero, at: [100, 100]}}
      - do: start
      - do: {move: {unit: Hero, to: [229, 100]}}
        expect: {kind: normal}
      - do: {move: {unit: Hero, to: [358.1, 100]}}
        expect: {kind: advance, needs: 1}
      - do: {move: {unit: Hero, to: [358.1, 381.4]}}
        expect: {kind: advance, needs: 6}
      - do: {move: {unit: Hero, to: [358.1, 663]}}
        expect: {findings: [too-far], remedy: {at: [358.1, 660.8]}, detail: {too-far: {by_mm: 2.2}}}
      - do: {move: {unit: Hero, to: [558.1, 663], roll: 3}}
        expect: {kind: advance, no_notes: [needs-roll]}
      - do: {move: {unit: Hero, to: [687.6, 663], as: normal, plus_minus_mm: 1}}
        expect: {verdict: close, findings: [too-far]}

  - name: an unseen way goes round an enemy, and a seen one may not go past him
    game: *squads
    steps:
      - do: {place: {unit: Hero, at: [500, 400]}}
      - do: {place: {unit: Ogre, at: [500, 500]}}
      - do: start
      # Two tangents of 58.9, and 1.882 radians of a circle of 80.8.
      - do: {move: {unit: Hero, to: [500, 600]}}
        expect: {kind: advance, needs: 6, notes: [detour], length_mm: 269.9}
      - do: {move: {unit: Hero, to: [500, 400], via: [[560, 600], [560, 400]], as: advance}}
        expect: {findings: [too-close, too-far], detail: {too-close: {with: Ogre, by_mm: 20.8}}}

  - name: a failed charge is short, and one that starts engaged is too close
    game: *squads
    steps:
      - do: {place: {unit: Hero, at: [500, 200]}}
      - do: {place: {unit: Ogre, at: [500, 500]}}
      - do: start
      - do: {move: {unit: Hero, to: [500, 400], as: charge, roll: 8}}
        expect: {findings: [short-of-contact], detail: {short-of-contact: {with: Ogre, by_mm: 19.2}}}
      - do: {move: {unit: Hero, to: [500, 450]}}
        expect: {kind: charge, needs: 2}
      - do: {move: {unit: Hero, to: [500, 300]}}
        expect: {kind: fall back, findings: [too-far], detail: {too-far: {by_mm: 23}}}

  - name: two linked pairs are not one group
    game: *squads
    steps:
      - do: {deploy: {unit: Four, bases: [{at: [100, 100]}, {at: [140, 100]}, {at: [240, 100]}, {at: [280, 100]}]}}
        expect: {findings: [out-of-cohesion], detail: {out-of-cohesion: {by_mm: 19.2}}}

  - name: a base with all its corners in a zone may still cross a notch in it
    game: *squads
    steps:
      - do: {deploy: {unit: Tank, at: [750, 190]}}
        expect: {findings: [outside-zone], detail: {outside-zone: {by_mm: 20}}}
      - do: {deploy: {unit: Ogre, at: [750, 100]}}
        expect: {recorded: true}

  - name: like models change places only under the camera
    game: *squads
    steps:
      - do: {place: {unit: Twins, bases: [{at: [500, 500]}, {at: [560, 500]}]}}
      - do: start
      - do: {move: {unit: Twins, seen: true, bases: [{at: [560, 625]}, {at: [500, 625]}]}}
        expect: {kind: normal, length_mm: 125}
      - do: {move: {unit: Twins, bases: [{at: [500, 750]}, {at: [560, 750]}]}}
        expect: {kind: advance}

  - name: a unit with no move is not called legal
    game: *squads
    steps:
      - do: {place: {unit: Stray, at: [100, 900]}}
      - do: start
      - do: {move: {unit: Stray, to: [900, 900]}}
        expect: {recorded: true, notes: [not-checked]}

  - name: turns, phases and the score follow the play
    game: *turns
    steps:
      - do: {place: {unit: Hero, at: [1200, 400]}}
      - do: {place: {unit: Ogre, at: [1200, 900]}}
      - do: start
        expect: {state: {round: 1, baton: Blue, set_phase: Movement}}
      - do: {move: {unit: Hero, to: [1200, 480]}}
      - do: {move: {unit: Hero, to: [1200, 520]}}
        expect: {kind: normal, length_mm: 120, state: {objectives: {Mast: Blue}}}
      - do: {move: {unit: Ogre, to: [1200, 780]}}
        expect: {state: {round: 1, baton: Red}}
      - do: {move: {unit: Ogre, to: [1200, 590]}}
        expect: {kind: charge, needs: 8, length_mm: 190, state: {set_phase: Charge}}
      - do: next
      - do: next
        expect: {state: {round: 2, baton: Blue, set_phase: Movement, score: {Blue: [1], Red: [0]}}}
      - do: {move: {unit: Hero, to: [1200, 400]}}
        expect: {kind: fall back, state: {objectives: {Mast: Red}}}
      - do: {move: {unit: Hero, to: [1200, 520]}}
        expect: {notes: [put-back]}
      - do: undo
      - do: end
        expect: {state: {score: {Blue: [1, 0], Red: [0, 1]}}}

  - name: units alternate, and one that moves again opens the next round
    game: *skirmish
    steps:
      - do: {place: {unit: Hero, at: [1200, 400]}}
      - do: {place: {unit: Ogre, at: [1200, 950]}}
      - do: start
      - do: {move: {unit: Hero, to: [1200, 520]}}
        expect: {state: {objectives: {Mast: Blue}}}
      - do: {move: {unit: Ogre, to: [1200, 700]}}
        expect: {kind: rush, state: {round: 1, baton: Red, objectives: {Mast: null}}}
      - do: {move: {unit: Ogre, to: [1200, 551]}}
        expect: {kind: charge, state: {round: 2}}

  - name: a unit that starts too close to a friend may draw away, but not brush past him
    game: {<<: *squads, rules: {set: skirmish, sequence: free}}
    steps:
      - do: {place: {unit: Hero, at: [500, 400]}}
      - do: {place: {unit: Tank, at: [500, 340]}}
      - do: start
      - do: {move: {unit: Hero, to: [500, 500], via: []}}
        expect: {kind: advance}
      - do: undo
      - do: {move: {unit: Hero, to: [500, 480], via: [[520, 390]], as: advance}}
        expect: {findings: [too-close]}

  - name: a unit arrives on the table, and on ground that it can stand on
    game: *ranks
    steps:
      - do: start
      - do: {deploy: {unit: Foot, at: [5, 600]}}
        expect: {findings: [off-table], detail: {off-table: {by_mm: 15}}}
      - do: {deploy: {unit: Spears, at: [1450, 350]}}
        expect: {findings: [impassable]}

  - name: bad going is paid for where it cannot be gone round
    game: *ranks
    steps:
      - do: {place: {unit: Foot, at: [200, 200]}}
      - do: {place: {unit: General, at: [200, 100]}}
      - do: start
      - do: {move: {unit: Foot, to: [200, 450], as: one move}}
        expect: {findings: [too-far], detail: {too-far: {by_mm: 45.2, stop_at: [200, 404.8]}, nearby: {with: General, length_mm: 330}}}
      - do: {place: {unit: Foot, at: [1000, 150]}}
      - do: {move: {unit: Foot, to: [1000, 450]}}
        expect: {kind: one move, notes: [detour]}
      - do: {move: {unit: Foot, to: [1450, 350]}}
        expect: {findings: [impassable]}

  - name: an element moves in base widths, and is told where it stands
    game: {<<: *ranks, rules: {set: elements, sequence: free}}
    steps:
      - do: {place: {unit: Spears, at: [800, 700]}}
      - do: {place: {unit: Horde, at: [800, 830], facing: 180}}
      - do: start
      - do: {move: {unit: Spears, to: [800, 785]}}
        expect: {findings: [too-far], detail: {too-far: {by_mm: 5}, nearby: {text: "Spears is in the threat zone of Horde: 25 mm away."}}}
      - do: {move: {unit: Spears, to: [842, 830]}}
        expect: {notes: [nearby], detail: {nearby: {text: "Spears is on the flank of Horde: 2 mm away."}}}
      - do: {move: {unit: Spears, to: [915, 830]}}
        expect: {no_notes: [nearby]}

  - name: any game is measured
    game: {<<: *ranks, rules: {set: measure}}
    steps:
      - do: {place: {unit: Foot, at: [800, 100]}}
      - do: {place: {unit: Horde, at: [800, 1000]}}
      - do: start
      - do: {move: {unit: Foot, to: [800, 800]}}
        expect: {recorded: true, length_mm: 700, detail: {nearby: {with: Horde, length_mm: 180}}}
      - do: {move: {unit: Horde, to: [900, 1000]}}
        expect: {findings: [too-far]}

  - name: in the first game a unit or a type may have its own move
    game: *first
    steps:
      - do: {place: {unit: Horse, at: [200, 100]}}
      - do: {place: {unit: Guns, at: [400, 100]}}
      - do: {place: {unit: Foot, at: [600, 100]}}
      - do: start
      - do: {move: {unit: Horse, to: [200, 400]}}
      - do: {move: {unit: Guns, to: [400, 250]}}
        expect: {findings: [too-far], detail: {too-far: {by_mm: 50}}}
      - do: {move: {unit: Foot, to: [600, 310]}}
        expect: {findings: [too-far], detail: {too-far: {by_mm: 10}}}

  - name: a finding may be made a note, or turned off
    game: {<<: *first, rules: {critical_distance: 200, findings: {too-far: note, off-table: off}}}
    steps:
      - do: {place: {unit: Foot, at: [600, 300]}}
      - do: start
      - do: {move: {unit: Foot, to: [600, 0]}}
        expect: {recorded: true, notes: [too-far], no_notes: [off-table]}

  - name: every foul may be only advice, but for one that is kept
    game: {<<: *squads, rules: {set: squads, advice_only: true, findings: {outside-zone: foul}}}
    steps:
      - do: {deploy: {unit: Hero, at: [100, 400]}}
        expect: {findings: [outside-zone]}
      - do: start
      - do: {move: {unit: Hero, to: [900, 400]}}
        expect: {notes: [too-far]}

  - name: a unit that was destroyed does not come back as a reserve
    game: *squads
    steps:
      - do: {place: {unit: Hero, at: [100, 100]}}
      - do: start
      - do: {remove: {unit: Hero}}
      - do: {move: {unit: Hero, to: [100, 100]}}
        expect: {findings: [removed-unit]}
