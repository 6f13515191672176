# Untidy tables, and overrules. CD 200, tolerance 2, and up to 10 mm a round of dressing the ranks.
games:
  field: &field
    table: {size: [1800, 1200]}
    rules: {critical_distance: 200}
    neutrals:
      - {name: Eastmark, sector: [[1550, 450], [1800, 450], [1800, 750], [1550, 750]]}
      - {name: Westmark, sector: [[0, 450], [250, 450], [250, 750], [0, 750]]}
    terrain: [{name: Wall, line: [[200, 400], [400, 400]], barrier: true}]
    units:
      - {name: Foot, side: Blue, base: &base {size: [60, 40]}}
      - {name: Brigade, side: Blue, points: 6, bases: [*base, *base, *base]}
      - {name: Horse, side: Red, base: *base}
      - {name: Militia, side: Eastmark, points: 3, bases: [*base, *base, *base]}
  free: &free {<<: *field, rules: {critical_distance: 200, sequence: free}}

cases:
  - name: T1 nudges out of turn are let pass until they add up to 10 mm
    game: *field
    steps:
      - do: {place: {unit: Horse, at: [900, 1000], facing: 180}}
      - do: start
      - do: {move: {unit: Horse, to: [905, 1000], seen: true, plus_minus_mm: 1}}
        expect: {notes: [dressing-ranks]}
      - do: {move: {unit: Horse, to: [905, 1004.9], seen: true, plus_minus_mm: 1}}
        expect: {notes: [dressing-ranks]}
      - do: {move: {unit: Horse, to: [909, 1004.9], seen: true, plus_minus_mm: 1}}
        expect: {findings: [out-of-turn]}

  - name: T1 a typed nudge is not let pass
    game: *field
    steps:
      - do: {place: {unit: Horse, at: [900, 1000], facing: 180}}
      - do: start
      - do: {move: {unit: Horse, to: [905, 1000]}}
        expect: {findings: [out-of-turn]}

  - name: T1 a nudge may not stretch a full move
    game: *field
    steps:
      - do: {place: {unit: Foot, at: [900, 100], facing: 0}}
      - do: start
      - do: {move: {unit: Foot, to: [900, 300], seen: true, plus_minus_mm: 1}}
      - do: pass
      - do: {move: {unit: Foot, to: [900, 307], seen: true, plus_minus_mm: 1}}
        expect: {findings: [out-of-turn, too-far]}
      - do: {move: {unit: Foot, to: [902.5, 300], seen: true, plus_minus_mm: 1}}
        expect: {notes: [put-back]}

  - name: T2 a finding that hangs on an assumed base is close, and one that does not is not
    game: *free
    steps:
      - do: {place: {unit: Brigade, at: [600, 200], facing: 0}}
      - do: {place: {unit: Horse, at: [780, 600], facing: 180}}
      - do: start
      - do: {move: {unit: Brigade, to: [600, 380], assumed: [2, 3]}}
        expect: {verdict: close, findings: [critical-distance-stop], notes: [base-assumed]}
      - do: {move: {unit: Brigade, to: [600, 170], assumed: [2, 3]}}
        expect: {findings: [too-far], no_notes: [base-assumed]}

  - name: T3 guesses are marked, and each base costs its share
    game: *field
    steps:
      - do: {place: {unit: Militia, at: [1600, 600], facing: 0}}
      - do: start
      - do: {fire: {side: Blue, at: [1660, 600], radius: 0, casualties: [{unit: Militia, bases: [2]}], firer_assumed: true}}
        expect: {verdict: close, findings: [neutral-fire], state: {owed: {Blue: 2}, removed: []}}
      - do: {fire: {side: Blue, at: [1660, 600], radius: 60, casualties: [Militia]}}
        expect: {findings: [neutral-fire], state: {owed: {Blue: 6}, removed: [Militia]}}
      - do: {remove: {unit: Brigade, bases: [1]}}
      - do: {retire: {side: Blue, units: [Brigade], assumed: true}}
        expect: {notes: [retire-assumed], state: {owed: {Blue: 2}}}

  - name: T4 with no typed phases only a finding of both segments is certain
    game: *free
    steps:
      - do: {place: {unit: Foot, at: [900, 300], facing: 0}}
      - do: {place: {unit: Horse, at: [900, 600], facing: 180}}
      - do: start
      - do: {move: {unit: Foot, to: [900, 450], phase_unknown: true}}
        expect: {verdict: close, findings: [critical-distance-stop], notes: [phase-unknown]}
      - do: {move: {unit: Foot, to: [900, 240], phase_unknown: true}}
        expect: {findings: [too-far], no_notes: [phase-unknown]}

  - name: 0 noise on a unit that stopped at a wall casts no doubt on its crossing
    game: *free
    steps:
      - do: {place: {unit: Foot, at: [300, 300], facing: 0.3}}
      - do: start
      - do: {move: {unit: Foot, to: [300.4, 380.3], facing: 359.8, plus_minus_mm: 1}}
      - do: {move: {unit: Foot, to: [300, 500], facing: 0.2, plus_minus_mm: 1}}

  - name: C1 an action that is overruled has the effects of its new verdict
    game: *field
    steps:
      - do: {place: {unit: Militia, at: [1600, 600], facing: 0}}
      - do: start
      - do: {fire: {side: Blue, at: [1660, 600], radius: 60, casualties: [Militia]}}
        expect: {findings: [neutral-fire], state: {owed: {Blue: 6}}}
      - do: {overrule: {step: 3, verdict: legal, reason: They fired first}}
        expect: {state: {owed: {Blue: 0}, removed: [Militia]}}
      - do: undo
        expect: {state: {owed: {Blue: 6}}}
      - do: pass
      - do: {overrule: {step: 6, verdict: illegal, reason: Not finished}}
        expect: {state: {phase: uncontested, baton: Blue}}
