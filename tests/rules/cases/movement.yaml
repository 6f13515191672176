# Sections 0 (Measuring) and M (Movement) of docs/rules.md.
# Unless a case says otherwise: CD 200, tolerance 2, no baton. A 60 x 40 base that faces north reaches 20 mm ahead of its
# centre and 30 mm to each side. Units that a case does not place stay in reserve and play no part.

games:
  field: &field
    table: {size: [1800, 1200]}
    rules: &rules {critical_distance: 200, sequence: free}
    sides: [{name: Blue}, {name: Red}]
    units:
      - &foot {name: 1st Foot, side: Blue, type: infantry, base: {size: [60, 40]}}
      - {<<: *foot, name: 2nd Foot}
      - {<<: *foot, name: 3rd Foot}
      - {name: Scouts, side: Blue, type: infantry, base: {diameter: 40}}
      - {name: Rangers, side: Blue, type: infantry, base: {diameter: 40}}
      - {name: Lancers, side: Blue, type: cavalry, base: {size: [60, 40]}}
      - {name: Brigade, side: Blue, type: infantry, bases: [{size: [60, 40]}, {size: [60, 40]}, {size: [60, 40]}]}
      - &guards {name: Guards, side: Red, type: infantry, base: {size: [60, 40]}}
      - {<<: *guards, name: Grenadiers}
      - {<<: *guards, name: Ambush, hidden: true}
      - {<<: *guards, name: Wagons, fighting: false}
      - {name: Hussars, side: Red, type: cavalry, base: {diameter: 40}}
  marsh: &marsh
    <<: *field
    terrain: [{name: Marsh, outline: [[400, 400], [1400, 400], [1400, 700], [400, 700]], going: difficult}]
  wall: &wall
    <<: *field
    terrain: [{name: Wall, line: [[400, 400], [1400, 400]], barrier: true}]
  copse: &copse
    <<: *field
    terrain: [{name: Copse, outline: [[700, 400], [1000, 400], [1000, 440], [700, 440]], blocks_sight: true}]
  river: &river
    <<: *field
    terrain:
      - {name: River, outline: [[0, 500], [1800, 500], [1800, 560], [0, 560]], going: impassable}
      - {name: Bridge, outline: [[850, 480], [950, 480], [950, 580], [850, 580]], going: good}

cases:
  - name: 0 lengths may be written in inches and feet, and are reported in millimetres
    game:
      <<: *field
      display: in
      table: {size: [6 ft, 4 ft]}
      rules: {<<: *rules, critical_distance: 12 in}
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 200], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [600, 200], facing: 0}}
      - do: {place: {unit: 3rd Foot, at: [900, 1100], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 504]}}
        expect: {verdict: legal, length_mm: 304}
      - do: {move: {unit: 2nd Foot, to: [600, 510]}}
        expect: {findings: [too-far], detail: {too-far: {by_mm: 5.2, stop_at: [600, 504.8]}}}
      - do: {move: {unit: 3rd Foot, to: [900, 1210]}}
        expect: {findings: [off-table], detail: {off-table: {by_mm: 10.8}}}

  - name: 0 lengths may be written in centimetres and metres
    game:
      <<: *field
      display: cm
      table: {size: [1.8 m, 120 cm]}
      rules: {<<: *rules, critical_distance: 30 cm}
      units: [{<<: *foot, base: {size: [6 cm, 4 cm]}}, {<<: *guards, base: {diameter: 5 cm}}]
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 800], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 480]}}
        expect:
          findings: [critical-distance-stop]
          length_mm: 280
          detail:
            critical-distance-stop: {with: Guards, by_mm: 25, stop_at: [900, 455]}

  - name: 0 a wider tolerance moves the verdict but not by_mm or stop_at
    game:
      <<: *field
      rules: {<<: *rules, tolerance: 5}
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 200], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [600, 200], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 404]}}
        expect: {verdict: legal, length_mm: 204}
      - do: {move: {unit: 2nd Foot, to: [600, 406]}}
        expect: {findings: [too-far], detail: {too-far: {by_mm: 6, stop_at: [600, 400]}}}

  - name: 0 a marker tab is no part of its base
    game:
      <<: *field
      units:
        - {<<: *foot, base: {marker: 20, size: [60, 40], marker_at: [0, -31]}}
        - {<<: *guards, base: {marker: 21, size: [60, 40], marker_at: [0, -31]}}
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 600], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 360]}}
        expect: {verdict: legal, at: [900, 360], facing: 0}

  - name: 0 the gap is measured to the outline of a turned base
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [400, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [400, 600], facing: 90}}
      - do: {place: {unit: 2nd Foot, at: [1200, 200], facing: 0}}
      - do: {place: {unit: Grenadiers, at: [1200, 600], facing: 45}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [400, 360]}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Guards, by_mm: 10, stop_at: [400, 350]}
      - do: {move: {unit: 2nd Foot, to: [1200, 360]}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Grenadiers, by_mm: 15.4, stop_at: [1200, 344.6]}

  - name: 0 a ruling lists every finding, and the illegal move still takes effect
    game: *wall
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 180], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 615], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 390]}}
        expect:
          findings: [too-far, barrier-stop, critical-distance-stop]
          at: [900, 390]
          detail:
            too-far: {by_mm: 10, stop_at: [900, 380]}
            barrier-stop: {with: Wall, by_mm: 10, stop_at: [900, 380]}
            critical-distance-stop: {with: Guards, by_mm: 15, stop_at: [900, 375]}
      - do: next
      - do: {move: {unit: 1st Foot, to: [900, 300]}}
        expect: {verdict: legal, length_mm: 90}

  - name: M1 a move may pass CD by the tolerance and no more
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 200], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [600, 200], facing: 0}}
      - do: {place: {unit: 3rd Foot, at: [900, 200], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 399]}}
        expect: {verdict: legal, unit: 1st Foot, at: [300, 399], facing: 0, length_mm: 199, no_notes: [detour]}
      - do: {move: {unit: 2nd Foot, to: [600, 401]}}
        expect: {verdict: legal, length_mm: 201}
      - do: {move: {unit: 3rd Foot, to: [900, 403]}}
        expect: {findings: [too-far], length_mm: 203, detail: {too-far: {by_mm: 3, stop_at: [900, 400]}}}

  - name: M1 length is that of the centre, in any direction and in both segments, and turning is free
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [500, 500], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [620, 340], facing: 135}}
        expect: {verdict: legal, length_mm: 200, facing: 135}
      - do: next
      - do: {move: {unit: 1st Foot, to: [470, 540]}}
        expect: {findings: [too-far], length_mm: 250, facing: 135, detail: {too-far: {by_mm: 50, stop_at: [500, 500]}}}

  - name: M1 waypoints are measured leg by leg
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 200], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [900, 200], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [390, 300], via: [[300, 300]]}}
        expect: {verdict: legal, length_mm: 190}
      - do: {move: {unit: 2nd Foot, to: [1010, 320], via: [[900, 320]]}}
        expect: {findings: [too-far], length_mm: 230, detail: {too-far: {by_mm: 30, stop_at: [980, 320]}}}

  - name: M1 furthest_point measures the path of the outer corner of a turning base
    game:
      <<: *field
      rules: {<<: *rules, measure_moves: furthest_point}
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 200], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [600, 200], facing: 0}}
      - do: {place: {unit: 3rd Foot, at: [900, 200], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 200], facing: 90}}
        expect: {verdict: legal, length_mm: 56.6}
      - do: {move: {unit: 2nd Foot, to: [600, 390]}}
        expect: {verdict: legal, length_mm: 190}
      - do: {move: {unit: 3rd Foot, to: [900, 390], facing: 90}}
        expect: {findings: [too-far], length_mm: 241.4, detail: {too-far: {by_mm: 41.4}}}

  - name: M1 a unit of several bases moves as far as its furthest-moving base
    game: *field
    steps:
      - do: {place: {unit: Brigade, at: [600, 200], facing: 0}}
      - do: start
      - do: {move: {unit: Brigade, to: [600, 380]}}
        expect: {verdict: legal, length_mm: 180}
      - do: next
      - do: {move: {unit: Brigade, bases: [{at: [600, 480], facing: 0}, {at: [660, 530], facing: 0}, {at: [720, 600], facing: 0}]}}
        expect: {findings: [too-far], length_mm: 220, at: [600, 480], detail: {too-far: {by_mm: 20}}}

  - name: M2 a base may overhang the edge by the tolerance and no more
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 1100], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [600, 1100], facing: 0}}
      - do: {place: {unit: Scouts, at: [100, 600], facing: 0}}
      - do: {place: {unit: Brigade, at: [1550, 300], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 1181]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [600, 1183]}}
        expect: {findings: [off-table], detail: {off-table: {by_mm: 3, stop_at: [600, 1180]}}}
      - do: {move: {unit: Scouts, to: [10, 600]}}
        expect: {findings: [off-table], detail: {off-table: {by_mm: 10}}}
      - do: {move: {unit: Brigade, to: [1660, 300]}}
        expect: {findings: [off-table], detail: {off-table: {by_mm: 10}}}

  - name: M2 the corner of a turned base may not end off the table
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 150], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [600, 150], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 25]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [600, 25], facing: 45}}
        expect: {findings: [off-table]}

  - name: M2 impassable ground stays impassable for a unit that began touching it
    game: *river
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 479], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [600, 479], facing: 0}}
      - do: {place: {unit: 3rd Foot, at: [1300, 479], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 495]}}
        expect: {findings: [impassable], detail: {impassable: {with: River, stop_at: [300, 480]}}}
      - do: {move: {unit: 2nd Foot, to: [600, 620]}}
        expect: {findings: [impassable], detail: {impassable: {with: River}}}
      - do: {move: {unit: 3rd Foot, to: [1300, 380]}}
        expect: {verdict: legal}

  - name: M2 a bridge listed after its river carries a unit over
    game: *river
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 430], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 620]}}
        expect: {verdict: legal, length_mm: 190, no_notes: [detour]}

  - name: M2 the whole base must keep to the bridge
    game: *river
    steps:
      - do: {place: {unit: 1st Foot, at: [935, 479], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [935, 530]}}
        expect: {findings: [impassable], detail: {impassable: {with: River}}}

  - name: M3 a unit stops on reaching worse going, within the tolerance
    game: *marsh
    steps:
      - do: {place: {unit: 1st Foot, at: [600, 250], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [800, 250], facing: 0}}
      - do: {place: {unit: 3rd Foot, at: [1000, 250], facing: 0}}
      - do: {place: {unit: Scouts, at: [1200, 250], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [600, 380]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [800, 381]}}
        expect: {verdict: legal}
      - do: {move: {unit: 3rd Foot, to: [1000, 383]}}
        expect: {findings: [going-stop], detail: {going-stop: {with: Marsh, by_mm: 3, stop_at: [1000, 380]}}}
      - do: {move: {unit: Scouts, to: [1200, 395]}}
        expect: {findings: [going-stop], detail: {going-stop: {with: Marsh, by_mm: 15, stop_at: [1200, 380]}}}

  - name: M3 going depends on the type of the unit
    game:
      <<: *field
      terrain:
        - name: Scrub
          outline: [[400, 400], [1400, 400], [1400, 700], [400, 700]]
          going: {infantry: good, cavalry: difficult}
    steps:
      - do: {place: {unit: 1st Foot, at: [600, 300], facing: 0}}
      - do: {place: {unit: Lancers, at: [900, 300], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [600, 480]}}
        expect: {verdict: legal}
      - do: {move: {unit: Lancers, to: [900, 480]}}
        expect: {findings: [going-stop], detail: {going-stop: {with: Scrub, stop_at: [900, 380]}}}

  - name: M3 a unit may leave bad going, and may enter it if it began touching it
    game: *marsh
    steps:
      - do: {place: {unit: 1st Foot, at: [600, 500], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [800, 379], facing: 0}}
      - do: {place: {unit: 3rd Foot, at: [1000, 377], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [600, 320]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [800, 550]}}
        expect: {verdict: legal}
      - do: {move: {unit: 3rd Foot, to: [1000, 550]}}
        expect: {findings: [going-stop], detail: {going-stop: {with: Marsh, stop_at: [1000, 380]}}}

  - name: M3 only worse going stops a unit
    game:
      <<: *field
      terrain:
        - {name: Marsh, outline: [[400, 200], [1400, 200], [1400, 500], [400, 500]], going: difficult}
        - {name: Bog, outline: [[400, 500], [1400, 500], [1400, 800], [400, 800]], going: very_difficult}
    steps:
      - do: {place: {unit: 1st Foot, at: [600, 400], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [1000, 600], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [600, 490]}}
        expect: {findings: [going-stop], detail: {going-stop: {with: Bog, by_mm: 10, stop_at: [600, 480]}}}
      - do: {move: {unit: 2nd Foot, to: [1000, 420]}}
        expect: {verdict: legal}

  - name: M3 a unit stops at a barrier and crosses it in the next segment
    game: *wall
    steps:
      - do: {place: {unit: 1st Foot, at: [700, 300], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [1000, 300], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [700, 380]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [1000, 460]}}
        expect: {findings: [barrier-stop], detail: {barrier-stop: {with: Wall, stop_at: [1000, 380]}}}
      - do: next
      - do: {move: {unit: 1st Foot, to: [700, 500]}}
        expect: {verdict: legal, length_mm: 120}

  - name: M3 a feature that blocks sight stops a unit, and bad going in it is a second finding
    game:
      <<: *field
      terrain:
        - {name: Maize, outline: [[300, 400], [700, 400], [700, 700], [300, 700]], blocks_sight: true}
        - {name: Elm wood, outline: [[900, 400], [1300, 400], [1300, 700], [900, 700]], going: difficult, blocks_sight: true}
    steps:
      - do: {place: {unit: 1st Foot, at: [500, 300], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [1100, 300], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [500, 395]}}
        expect: {findings: [sight-stop], detail: {sight-stop: {with: Maize, by_mm: 15, stop_at: [500, 380]}}}
      - do: {move: {unit: 2nd Foot, to: [1100, 395]}}
        expect: {findings: [going-stop, sight-stop], detail: {going-stop: {with: Elm wood}, sight-stop: {with: Elm wood}}}

  - name: M3 the bay of a concave feature is open ground
    game:
      <<: *field
      terrain:
        - name: Marsh
          outline: [[600, 400], [700, 400], [700, 550], [900, 550], [900, 400], [1000, 400], [1000, 700], [600, 700]]
          going: difficult
    steps:
      - do: {place: {unit: 1st Foot, at: [750, 350], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [850, 350], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [750, 520]}}
        expect: {verdict: legal, no_notes: [detour]}
      - do: {move: {unit: 2nd Foot, to: [850, 540]}}
        expect: {findings: [going-stop], detail: {going-stop: {with: Marsh, by_mm: 10, stop_at: [850, 530]}}}

  - name: M3 with no waypoints a unit is taken to go the shortest way round a feature
    game:
      <<: *field
      rules: {<<: *rules, tolerance: 0}
      terrain: [{name: Mire, outline: [[700, 380], [910, 380], [910, 420], [700, 420]], going: difficult}]
    steps:
      - do: {place: {unit: Scouts, at: [900, 320], facing: 0}}
      - do: start
      - do: {move: {unit: Scouts, to: [900, 480]}}
        expect: {verdict: legal, notes: [detour], length_mm: 174.9}

  - name: M3 waypoints are judged as given, though a way round exists
    game:
      <<: *field
      terrain: [{name: Mire, outline: [[700, 380], [910, 380], [910, 420], [700, 420]], going: difficult}]
    steps:
      - do: {place: {unit: Scouts, at: [900, 320], facing: 0}}
      - do: {place: {unit: Rangers, at: [710, 320], facing: 0}}
      - do: start
      - do: {move: {unit: Scouts, to: [900, 480], via: []}}
        expect:
          findings: [going-stop]
          length_mm: 160
          no_notes: [detour]
          detail:
            going-stop: {with: Mire, stop_at: [900, 360]}
      - do: {move: {unit: Rangers, to: [710, 480], via: [[675, 370], [675, 430]]}}
        expect: {verdict: legal, length_mm: 182.1, no_notes: [detour]}

  - name: M3 when the way round is too long the findings are those of the straight path
    game:
      <<: *field
      terrain: [{name: Mire, outline: [[700, 380], [960, 380], [960, 420], [700, 420]], going: difficult}]
    steps:
      - do: {place: {unit: Scouts, at: [900, 320], facing: 0}}
      - do: start
      - do: {move: {unit: Scouts, to: [900, 480]}}
        expect:
          findings: [going-stop]
          length_mm: 160
          no_notes: [detour]
          detail:
            going-stop: {with: Mire, stop_at: [900, 360]}

  - name: M4 in the contested segment a unit may close inside CD, but not so far as to touch
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [400, 400], facing: 0}}
      - do: {place: {unit: Guards, at: [400, 600], facing: 180}}
      - do: {place: {unit: 2nd Foot, at: [1200, 400], facing: 0}}
      - do: {place: {unit: Grenadiers, at: [1200, 600], facing: 180}}
      - do: start
      - do: next
        expect: {verdict: legal, state: {phase: contested}}
      - do: {move: {unit: 1st Foot, to: [400, 557]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [1200, 559]}}
        expect: {findings: [enemy-contact], detail: {enemy-contact: {with: Grenadiers}}}

  - name: M4 a unit may not pass through an enemy, but may go round it
    game: *field
    steps:
      - do: {place: {unit: Scouts, at: [400, 520], facing: 0}}
      - do: {place: {unit: Hussars, at: [400, 600], facing: 180}}
      - do: {place: {unit: Rangers, at: [1235, 520], facing: 0}}
      - do: {place: {unit: Guards, at: [1200, 600], facing: 180}}
      - do: start
      - do: next
      - do: {move: {unit: Scouts, to: [400, 680], via: []}}
        expect: {findings: [enemy-contact], detail: {enemy-contact: {with: Hussars}}}
      - do: {move: {unit: Rangers, to: [1235, 680]}}
        expect: {verdict: legal, notes: [detour]}

  - name: M4 a unit that began touching an enemy may move away, and friends never obstruct it
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 559], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 600], facing: 180}}
      - do: {place: {unit: 2nd Foot, at: [900, 480], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 400]}}
        expect: {verdict: legal, length_mm: 159, no_notes: [detour]}

  - name: M4 a neutral that has not joined may be approached but not touched
    game:
      <<: *field
      neutrals:
        - {name: Eastmark, sector: [[1550, 450], [1800, 450], [1800, 750], [1550, 750]]}
        - {name: Westmark, sector: [[0, 450], [250, 450], [250, 750], [0, 750]]}
      units:
        - *foot
        - {<<: *foot, name: 2nd Foot}
        - *guards
        - {<<: *guards, name: Grenadiers}
        - {<<: *foot, name: Militia, side: Eastmark}
        - {<<: *foot, name: Town guard, side: Westmark}
    steps:
      - do: {place: {unit: Militia, at: [1650, 480], facing: 180}}
      - do: {place: {unit: Town guard, at: [150, 480], facing: 180}}
      - do: {place: {unit: 1st Foot, at: [1650, 250], facing: 0}}
      - do: {place: {unit: 2nd Foot, at: [150, 250], facing: 0}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [1650, 420]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [150, 439]}}
        expect: {findings: [neutral-contact], detail: {neutral-contact: {with: Town guard}}}

  - name: M5 a unit that advances head-on stops at CD, within the tolerance
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [400, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [400, 600], facing: 180}}
      - do: {place: {unit: 2nd Foot, at: [1200, 200], facing: 0}}
      - do: {place: {unit: Grenadiers, at: [1200, 600], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [400, 361]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [1200, 363]}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Grenadiers, by_mm: 3, stop_at: [1200, 360]}

  - name: M5 round bases are measured from rim to rim
    game: *field
    steps:
      - do: {place: {unit: Scouts, at: [660, 280], facing: 0}}
      - do: {place: {unit: Hussars, at: [900, 600], facing: 180}}
      - do: start
      - do: {move: {unit: Scouts, to: [774, 432]}}
        expect:
          findings: [critical-distance-stop]
          length_mm: 190
          detail:
            critical-distance-stop: {with: Hussars, by_mm: 30, stop_at: [756, 408]}

  - name: M5 a unit that passes by stops where it first comes to CD, though it ends outside
    game: *field
    steps:
      - do: {place: {unit: Scouts, at: [805, 375], facing: 0}}
      - do: {place: {unit: Hussars, at: [900, 600], facing: 180}}
      - do: {place: {unit: Rangers, at: [805, 843], facing: 0}}
      - do: start
      - do: {move: {unit: Scouts, to: [995, 375], via: []}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Hussars, by_mm: 15, stop_at: [816.5, 375]}
      - do: {move: {unit: Rangers, to: [995, 843]}}
        expect: {verdict: legal, no_notes: [detour]}

  - name: M5 with no waypoints a unit is taken to skirt the CD of an enemy
    game: *field
    steps:
      - do: {place: {unit: Scouts, at: [810, 370], facing: 0}}
      - do: {place: {unit: Hussars, at: [900, 600], facing: 180}}
      - do: start
      - do: {move: {unit: Scouts, to: [990, 370]}}
        expect: {verdict: legal, notes: [detour]}

  - name: M5 of two enemies, the one whose CD is reached first stops the unit
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [870, 620], facing: 180}}
      - do: {place: {unit: Grenadiers, at: [940, 590], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 395]}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Grenadiers, by_mm: 45, stop_at: [900, 350]}

  - name: M5 a unit that starts inside CD may draw off or hold its distance, but not close
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [300, 440], facing: 0}}
      - do: {place: {unit: Guards, at: [300, 600], facing: 180}}
      - do: {place: {unit: 2nd Foot, at: [880, 440], facing: 0}}
      - do: {place: {unit: Grenadiers, at: [900, 600], facing: 180}}
      - do: {place: {unit: Scouts, at: [1500, 440], facing: 0}}
      - do: {place: {unit: Hussars, at: [1500, 600], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [300, 410]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [920, 440]}}
        expect: {verdict: legal, no_notes: [detour]}
      - do: {move: {unit: Scouts, to: [1500, 470]}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Hussars, by_mm: 30, stop_at: [1500, 440]}

  - name: M5 hidden enemies and those that cannot fight do not stop a unit
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [400, 300], facing: 0}}
      - do: {place: {unit: Ambush, at: [400, 600], facing: 180}}
      - do: {place: {unit: 2nd Foot, at: [1200, 300], facing: 0}}
      - do: {place: {unit: Wagons, at: [1200, 600], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [400, 490]}}
        expect: {verdict: legal}
      - do: {move: {unit: 2nd Foot, to: [1200, 490]}}
        expect: {verdict: legal}

  - name: M5 an enemy out of sight behind a wood does not stop a unit
    game: *copse
    steps:
      - do: {place: {unit: 1st Foot, at: [850, 180], facing: 0}}
      - do: {place: {unit: Guards, at: [850, 490], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [850, 360]}}
        expect: {verdict: legal, no_notes: [detour]}

  - name: M5 a unit that rounds a wood and finds the enemy near stops at first sight
    game: *copse
    steps:
      - do: {place: {unit: Scouts, at: [1040, 300], facing: 0}}
      - do: {place: {unit: Guards, at: [930, 490], facing: 180}}
      - do: start
      - do: {move: {unit: Scouts, to: [1040, 480], via: []}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Guards, by_mm: 48.1, stop_at: [1040, 370]}

  - name: M5 any base of a unit can bring it to CD, and stop_at is that of the first base
    game: *field
    steps:
      - do: {place: {unit: Brigade, at: [600, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [740, 600], facing: 180}}
      - do: start
      - do: {move: {unit: Brigade, to: [600, 385]}}
        expect:
          findings: [critical-distance-stop]
          detail:
            critical-distance-stop: {with: Guards, by_mm: 25, stop_at: [600, 360]}

  - name: M6 a contested move may not end out of sight of where the unit began
    game: *copse
    steps:
      - do: {place: {unit: Scouts, at: [1030, 370], facing: 0}}
      - do: start
      - do: next
      - do: {move: {unit: Scouts, to: [960, 470], via: [[1030, 470]]}}
        expect: {findings: [destination-unseen], length_mm: 170}

  - name: M6 the whole footprint must be in sight, and only in the contested segment
    game: *copse
    steps:
      - do: {place: {unit: Scouts, at: [1030, 370], facing: 0}}
      - do: {place: {unit: Rangers, at: [670, 370], facing: 0}}
      - do: start
      - do: {move: {unit: Rangers, to: [705, 480], via: [[670, 480]]}}
        expect: {verdict: legal, length_mm: 145}
      - do: next
      - do: {move: {unit: Scouts, to: [995, 480], via: [[1030, 480]]}}
        expect: {findings: [destination-unseen]}

  - name: M6 a wood that the unit touched at the start of the segment does not block its sight
    game: *copse
    steps:
      - do: {place: {unit: 1st Foot, at: [850, 379], facing: 0}}
      - do: start
      - do: next
      - do: {move: {unit: 1st Foot, to: [850, 520]}}
        expect: {verdict: legal, length_mm: 141}

  - name: M7 an uncontested move of half CD or more lets a near enemy stop the contested move
    game:
      <<: *field
      rules: {critical_distance: 200}
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 660], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 303]}}
        expect: {verdict: legal, no_notes: [may-be-contested]}
      - do: pass
      - do: pass
        expect: {verdict: legal, state: {phase: contested, baton: Blue}}
      - do: {move: {unit: 1st Foot, to: [900, 480]}}
        expect: {verdict: legal, notes: [may-be-contested], detail: {may-be-contested: {grounds: [half-distance]}}}
      - do: {contest: {unit: 1st Foot, by: Guards, at: [900, 400]}}
        expect: {verdict: legal, unit: 1st Foot, at: [900, 400], facing: 0}

  - name: M7 after a shorter move there are no grounds unless the umpire agrees
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 660], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 297]}}
        expect: {verdict: legal}
      - do: next
      - do: {move: {unit: 1st Foot, to: [900, 480]}}
        expect: {verdict: legal, no_notes: [may-be-contested]}
      - do: {contest: {unit: 1st Foot, by: Guards, at: [900, 400]}}
        expect: {findings: [contest-no-grounds]}
      - do: {contest: {unit: 1st Foot, by: Guards, at: [900, 400], umpire_agrees: true}}
        expect: {verdict: legal, at: [900, 400]}

  - name: M7 a halt at a barrier is a ground for a contest
    game: *wall
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 330], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 700], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 380]}}
        expect: {verdict: legal}
      - do: next
      - do: {move: {unit: 1st Foot, to: [900, 520]}}
        expect: {verdict: legal, notes: [may-be-contested], detail: {may-be-contested: {grounds: [terrain-halt]}}}
      - do: {contest: {unit: 1st Foot, by: Guards, at: [900, 450]}}
        expect: {verdict: legal, at: [900, 450]}

  - name: M7 an enemy that is too far off, or cannot fight, may not contest
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 743], facing: 180}}
      - do: {place: {unit: Wagons, at: [1020, 450], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 350]}}
        expect: {verdict: legal}
      - do: next
      - do: {move: {unit: 1st Foot, to: [900, 500]}}
        expect: {verdict: legal, no_notes: [may-be-contested]}
      - do: {contest: {unit: 1st Foot, by: Guards, at: [900, 400]}}
        expect: {findings: [contest-out-of-range]}
      - do: {contest: {unit: 1st Foot, by: Wagons, at: [900, 400]}}
        expect: {findings: [contest-out-of-range]}

  - name: M7 a contest must name a point of the path, in the contested segment
    game: *field
    steps:
      - do: {place: {unit: 1st Foot, at: [900, 200], facing: 0}}
      - do: {place: {unit: Guards, at: [900, 660], facing: 180}}
      - do: start
      - do: {move: {unit: 1st Foot, to: [900, 350]}}
        expect: {verdict: legal, length_mm: 150}
      - do: next
      - do: {move: {unit: 1st Foot, to: [900, 500]}}
        expect: {verdict: legal, notes: [may-be-contested], detail: {may-be-contested: {grounds: [half-distance]}}}
      - do: {contest: {unit: 1st Foot, by: Guards, at: [980, 420]}}
        expect: {findings: [contest-off-path]}
      - do: {contest: {unit: 1st Foot, by: Guards, at: [900, 560]}}
        expect: {findings: [contest-off-path]}
      - do: next
      - do: {contest: {unit: 1st Foot, by: Guards, at: [900, 420]}}
        expect: {findings: [wrong-phase]}
