# Notes on what is allowed but odd, and a lone neutral.
games:
  field: &field
    table: {size: [1800, 1200]}
    rules: {critical_distance: 200}
    neutrals: [{name: Eastmark, sector: [[1550, 450], [1800, 450], [1800, 750], [1550, 750]]}]
    units:
      - {name: Foot, side: Blue, range: 100, base: &base {size: [60, 40]}}
      - {name: Guns, side: Blue, base: *base}
      - {name: Horse, side: Red, base: *base}
      - {name: Militia, side: Eastmark, base: *base}
  free: &free {<<: *field, rules: {critical_distance: 200, sequence: free}}

cases:
  - name: R1 a melee is noted only when the gap is past the tolerance
    game: *free
    steps:
      - do: {place: {unit: Foot, at: [500, 500]}}
      - do: {melee: {unit: Foot, against: Horse}}
        expect: {notes: [melee-out-of-contact]}
      - do: {place: {unit: Horse, at: [500, 542]}}
      - do: {melee: {unit: Foot, against: Horse}}
        expect: {no_notes: [melee-out-of-contact], recorded: true}
      - do: {place: {unit: Horse, at: [500, 543]}}
      - do: {melee: {unit: Foot, against: Horse}}
        expect: {notes: [melee-out-of-contact]}

  - name: R1 fire is noted beyond the range of a unit that has one
    game: *free
    steps:
      - do: {place: {unit: Foot, at: [500, 500]}}
      - do: {place: {unit: Guns, at: [300, 500]}}
      - do: {fire: {unit: Foot, at: [500, 622], radius: 10}}
        expect: {no_notes: [beyond-range]}
      - do: {fire: {unit: Foot, at: [500, 630], radius: 10}}
        expect: {notes: [beyond-range], detail: {beyond-range: {by_mm: 10}}}
      - do: {fire: {unit: Guns, at: [500, 1000], radius: 10}}
        expect: {no_notes: [beyond-range]}

  - name: R1 touching a friend is not standing on it
    game: *free
    steps:
      - do: {place: {unit: Foot, at: [500, 500]}}
      - do: {place: {unit: Guns, at: [400, 500]}}
      - do: start
      - do: {move: {unit: Guns, to: [441, 500]}}
        expect: {no_notes: [on-a-friend]}
      - do: {move: {unit: Guns, to: [445, 500]}}
        expect: {notes: [on-a-friend], detail: {on-a-friend: {with: Foot}}}

  - name: S3 only a pass with no move ends the segment, and a move needs its Argument
    game: *field
    steps:
      - do: {place: {unit: Foot, at: [500, 100]}}
      - do: start
      - do: {move: {unit: Foot, to: [500, 150]}}
      - do: pass
        expect: {no_notes: [pass-ends-segment]}
      - do: pass
        expect: {notes: [pass-ends-segment]}
      - do: next
      - do: {move: {unit: Foot, to: [500, 900]}}
        expect: {notes: [no-argument], recorded: true}
      - do: {argue: {player: Blue, text: A forced march, succeeds: true}}
      - do: {move: {unit: Foot, to: [500, 950]}}
        expect: {no_notes: [no-argument]}

  - name: N1 a lone neutral joins the side on whose right it lies on an odd roll
    game: *free
    steps:
      - do: {neutral_entry: {die: 1, round: 1}}
      - do: start
      - do: {neutral_alignment: {die: 3}}
        expect: {state: {neutrals: {Eastmark: Blue}}}
      - do: undo
      - do: {neutral_alignment: {die: 4}}
        expect: {state: {neutrals: {Eastmark: Red}}}

  - name: N1 with a baton, a lone neutral that the roller does not win waits for the other side
    game: {<<: *field, rules: {first_player: Red}}
    steps:
      - do: {neutral_entry: {die: 1, round: 1}}
      - do: start
      - do: {neutral_alignment: {die: 5}}
        expect: {state: {neutrals: {Eastmark: null}}}
      - do: pass
        expect: {state: {neutrals: {Eastmark: Blue}}}
