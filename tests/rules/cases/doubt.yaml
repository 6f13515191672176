# Section 0 of docs/rules.md: how doubt reaches the verdict. CD 200 and tolerance 2, so a move is too far past 202 mm,
# and too close inside 198 mm.

games:
  field: &field
    table: {size: [1800, 1200]}
    rules: {critical_distance: 200, sequence: free}
    sides: [{name: Blue}, {name: Red}]
    units:
      - {name: Scouts, side: Blue, base: {diameter: 40}}
      - {name: Rangers, side: Blue, base: {diameter: 40}}
      - {name: Pickets, side: Blue, base: {diameter: 40}}
      - {name: Guides, side: Blue, base: {diameter: 40}}
      - {name: Hussars, side: Red, base: {diameter: 40}}

cases:
  - name: 0 a length within its doubt of the limit is close, on either side of it
    game: *field
    steps:
      - do: {place: {unit: Scouts, at: [200, 100], facing: 0}}
      - do: {place: {unit: Rangers, at: [400, 100], facing: 0}}
      - do: {place: {unit: Pickets, at: [600, 100], facing: 0}}
      - do: {place: {unit: Guides, at: [800, 100], facing: 0}}
      - do: start
      - do: {move: {unit: Scouts, to: [200, 300.5], plus_minus_mm: 1}}
      - do: {move: {unit: Rangers, to: [400, 301.5], plus_minus_mm: 1}}
        expect: {verdict: close, findings: [too-far]}
      - do: {move: {unit: Pickets, to: [600, 302.5], plus_minus_mm: 1}}
        expect: {verdict: close, findings: [too-far]}
      - do: {move: {unit: Guides, to: [800, 303.5], plus_minus_mm: 1}}
        expect: {findings: [too-far]}

  - name: 0 a gap within its doubt of the Critical Distance stop is close
    game: *field
    steps:
      - do: {place: {unit: Hussars, at: [900, 600], facing: 180}}
      - do: {place: {unit: Scouts, at: [900, 250], facing: 0}}
      - do: {place: {unit: Rangers, at: [550, 600], facing: 90}}
      - do: {place: {unit: Pickets, at: [900, 950], facing: 180}}
      - do: start
      - do: {move: {unit: Scouts, to: [900, 360], plus_minus_mm: 1}}
      - do: {move: {unit: Rangers, to: [662.4, 600], plus_minus_mm: 1}}
        expect: {verdict: close, findings: [critical-distance-stop]}
      - do: {move: {unit: Pickets, to: [900, 836], plus_minus_mm: 1}}
        expect: {findings: [critical-distance-stop], detail: {critical-distance-stop: {by_mm: 4, stop_at: [900, 840]}}}
