# Section D (Deployment) of docs/rules.md.
# Unless a case says otherwise: CD 200, reach 300, tolerance 2, no baton, no march. A 60 x 40 base that faces in from its
# edge reaches 30 mm each way along that edge, and 20 mm further in than its centre.

games:
  roads: &roads
    table: {size: [1800, 1200]}
    rules: &rules {critical_distance: 200, sequence: free}
    sides: [{name: Blue}, {name: Red}]
    entry_points:
      - {name: South road, at: [900, 0], side: Blue}
      - {name: North road, at: [900, 1200], side: Red}
      - {name: West road, at: [0, 600]}
      - {name: East road, at: [1800, 600]}
    units:
      - &foot {name: 1st Foot, side: Blue, type: infantry, base: {size: [60, 40]}}
      - {<<: *foot, name: 2nd Foot}
      - {<<: *foot, name: 3rd Foot}
      - {name: Scouts, side: Blue, type: infantry, base: {diameter: 40}}
      - {name: Brigade, side: Blue, type: infantry, bases: [{size: [60, 40]}, {size: [60, 40]}, {size: [60, 40]}]}
      - &guards {name: Guards, side: Red, type: infantry, base: {size: [60, 40]}}
      - {<<: *guards, name: Grenadiers}
      - {<<: *guards, name: Rifles, range: 250, charge: 100}
      - {<<: *guards, name: Guns, range: 600}
      - {<<: *guards, name: Ambush, range: 250, hidden: true}
      - {<<: *guards, name: Spiked guns, range: 250, fighting: false}
      - {name: Hussars, side: Red, type: cavalry, range: 100, charge: 250, base: {diameter: 40}}

cases:
  - name: D1 a base may pass 300 mm from the entry point by the tolerance and no more
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot, 3rd Foot, Scouts], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [1169, 60], facing: 0}}
        expect: {verdict: legal, unit: 1st Foot, at: [1169, 60], facing: 0}
      - do: {deploy: {unit: 2nd Foot, at: [1171, 120], facing: 0}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 3rd Foot, at: [627, 60], facing: 0}}
        expect: {findings: [deploy-too-wide], at: [627, 60], detail: {deploy-too-wide: {by_mm: 3}}}
      - do: {deploy: {unit: Scouts, at: [620, 150], facing: 0}}
        expect: {verdict: legal}

  - name: D1 the zone lies along the north edge for an entry point there
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [Guards, Grenadiers, Hussars], entry: North road, unopposed: 0}}
      - do: {deploy: {unit: Guards, at: [640, 1030], facing: 180}}
        expect: {verdict: legal, facing: 180}
      - do: {deploy: {unit: Grenadiers, at: [1190, 1150], facing: 180}}
        expect: {findings: [deploy-too-wide], detail: {deploy-too-wide: {by_mm: 20}}}
      - do: {deploy: {unit: Hussars, at: [900, 1005], facing: 180}}
        expect: {findings: [deploy-too-deep], detail: {deploy-too-deep: {by_mm: 15}}}

  - name: D1 the zone lies along the west or east edge for an entry point there
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot], entry: West road, unopposed: 0}}
      - do: {arrive: {units: [Guards, Grenadiers], entry: East road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [175, 865], facing: 90}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [60, 310], facing: 90}}
        expect: {findings: [deploy-too-wide], detail: {deploy-too-wide: {by_mm: 20}}}
      - do: {deploy: {unit: Guards, at: [1625, 335], facing: 270}}
        expect: {verdict: legal}
      - do: {deploy: {unit: Grenadiers, at: [1590, 600], facing: 270}}
        expect: {findings: [deploy-too-deep], detail: {deploy-too-deep: {by_mm: 30}}}

  - name: D1 the corner of a turned base counts
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot, 3rd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [1169, 50], facing: 0}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [1169, 140], facing: 45}}
        expect: {findings: [deploy-too-wide], detail: {deploy-too-wide: {by_mm: 4.4}}}
      - do: {deploy: {unit: 3rd Foot, at: [621, 100], facing: 90}}
        expect: {verdict: legal}

  - name: D1 every base of a unit must be within reach
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [Brigade], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: Brigade, at: [1070, 60], facing: 0}}
        expect: {findings: [deploy-too-wide], at: [1070, 60], detail: {deploy-too-wide: {by_mm: 20}}}

  - name: D1 near a corner the zone is cut short by the table, and gains nothing on the other side
    game:
      <<: *roads
      entry_points: [{name: Corner lane, at: [100, 0], side: Blue}]
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot, 3rd Foot, Scouts], entry: Corner lane, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [29, 60], facing: 0}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [20, 130], facing: 0}}
        expect: {findings: [off-table], detail: {off-table: {by_mm: 10}}}
      - do: {deploy: {unit: 3rd Foot, at: [390, 60], facing: 0}}
        expect: {findings: [deploy-too-wide], detail: {deploy-too-wide: {by_mm: 20}}}
      - do: {deploy: {unit: Scouts, at: [200, 15], facing: 0}}
        expect: {findings: [off-table], detail: {off-table: {by_mm: 5}}}

  - name: D1 the reach and CD of the game set the zone, in any unit of length
    game:
      <<: *roads
      rules: {<<: *rules, critical_distance: 15 cm, deployment_reach: 8 in}
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot, 3rd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [1073, 130], facing: 0}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [720, 60], facing: 0}}
        expect: {findings: [deploy-too-wide], detail: {deploy-too-wide: {by_mm: 6.8}}}
      - do: {deploy: {unit: 3rd Foot, at: [900, 140], facing: 0}}
        expect: {findings: [deploy-too-deep], detail: {deploy-too-deep: {by_mm: 10}}}

  - name: D2 no part may be more than CD in from the edge, and a base can be both too wide and too deep
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot, 3rd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [700, 181], facing: 0}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [900, 183], facing: 0}}
        expect: {findings: [deploy-too-deep], detail: {deploy-too-deep: {by_mm: 3}}}
      - do: {deploy: {unit: 3rd Foot, at: [1200, 220], facing: 0}}
        expect:
          findings: [deploy-too-wide, deploy-too-deep]
          detail:
            deploy-too-wide: {by_mm: 30}
            deploy-too-deep: {by_mm: 40}

  - name: D3 an unopposed unit may deploy up to the centre line, but no wider
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot, 3rd Foot], entry: South road, unopposed: 1}}
      - do: {deploy: {unit: 1st Foot, at: [700, 581], facing: 0}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [900, 583], facing: 0}}
        expect: {findings: [deploy-too-deep], detail: {deploy-too-deep: {by_mm: 3}}}
      - do: {deploy: {unit: 3rd Foot, at: [1180, 400], facing: 0}}
        expect: {findings: [deploy-too-wide], detail: {deploy-too-wide: {by_mm: 10}}}

  - name: D3 from the west edge the centre line is the one that runs north and south
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot], entry: West road, unopposed: 1}}
      - do: {deploy: {unit: 1st Foot, at: [870, 500], facing: 90}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [895, 700], facing: 90}}
        expect: {findings: [deploy-too-deep], detail: {deploy-too-deep: {by_mm: 15}}}

  - name: D4 one turn unopposed earns fortifications
    game: *roads
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot], entry: South road, unopposed: 1}}
      - do: {arrive: {units: [2nd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [800, 100], facing: 0, fortified: true}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [1000, 100], facing: 0, fortified: true}}
        expect: {findings: [fortify-not-earned]}

  - name: D4 fortify_after can ask for two turns
    game:
      <<: *roads
      rules: {<<: *rules, fortify_after: 2}
    steps:
      - do: start
      - do: {arrive: {units: [1st Foot], entry: South road, unopposed: 2}}
      - do: {arrive: {units: [2nd Foot, 3rd Foot], entry: South road, unopposed: 1}}
      - do: {deploy: {unit: 1st Foot, at: [700, 400], facing: 0, fortified: true}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [900, 400], facing: 0, fortified: true}}
        expect: {findings: [fortify-not-earned]}
      - do: {deploy: {unit: 3rd Foot, at: [1100, 400], facing: 0}}
        expect: {verdict: legal}

  - name: D5 a unit may not deploy within range of an enemy when its zone has safe room
    game: *roads
    steps:
      - do: {place: {unit: Rifles, at: [1100, 400], facing: 180}}
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [1100, 107], facing: 0}}
        expect: {verdict: legal, no_notes: [deploy-at-risk]}
      - do: {deploy: {unit: 2nd Foot, at: [1100, 160], facing: 0}}
        expect: {findings: [deploy-under-threat], detail: {deploy-under-threat: {with: Rifles}}}

  - name: D5 the threat is the greater of charge and range
    game: *roads
    steps:
      - do: {place: {unit: Hussars, at: [700, 400], facing: 180}}
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [700, 140], facing: 0}}
        expect: {findings: [deploy-under-threat], detail: {deploy-under-threat: {with: Hussars}}}
      - do: {deploy: {unit: 2nd Foot, at: [1100, 140], facing: 0}}
        expect: {verdict: legal, no_notes: [deploy-at-risk]}

  - name: D5 enemies that are hidden, cannot fight, or have no charge or range threaten nothing
    game: *roads
    steps:
      - do: {place: {unit: Ambush, at: [700, 300], facing: 180}}
      - do: {place: {unit: Spiked guns, at: [1100, 300], facing: 180}}
      - do: {place: {unit: Guards, at: [900, 300], facing: 180}}
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot, 3rd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [700, 150], facing: 0}}
        expect: {verdict: legal, no_notes: [deploy-at-risk]}
      - do: {deploy: {unit: 2nd Foot, at: [1100, 150], facing: 0}}
        expect: {verdict: legal, no_notes: [deploy-at-risk]}
      - do: {deploy: {unit: 3rd Foot, at: [900, 150], facing: 0}}
        expect: {verdict: legal, no_notes: [deploy-at-risk]}

  - name: D5 with no safe room the unit deploys at risk, or diverts to another entry point
    game: *roads
    steps:
      - do: {place: {unit: Guns, at: [900, 400], facing: 180}}
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [900, 100], facing: 0}}
        expect: {verdict: legal, notes: [deploy-at-risk]}
      - do: {divert: {units: [2nd Foot], to: West road}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [60, 700], facing: 90, entry: West road}}
        expect: {verdict: legal, no_notes: [deploy-at-risk]}

  - name: D5 a unit may not divert from an entry point that has safe room
    game: *roads
    steps:
      - do: {place: {unit: Rifles, at: [1100, 400], facing: 180}}
      - do: start
      - do: {arrive: {units: [1st Foot], entry: South road, unopposed: 0}}
      - do: {divert: {units: [1st Foot], to: West road}}
        expect: {findings: [entry-not-blocked]}
      - do: {deploy: {unit: 1st Foot, at: [700, 60], facing: 0}}
        expect: {verdict: legal}

  - name: D6 a unit must use the entry point at which it arrived, and not one of the other side
    game:
      <<: *roads
      entry_points:
        - {name: South road, at: [900, 0], side: Blue}
        - {name: Mill lane, at: [700, 0], side: Blue}
        - {name: Ferry, at: [1100, 0], side: Red}
    steps:
      - do: {place: {unit: Guards, at: [900, 1100], facing: 180}}
      - do: start
      - do: {arrive: {units: [1st Foot, 2nd Foot], entry: South road, unopposed: 0}}
      - do: {deploy: {unit: 1st Foot, at: [800, 60], facing: 0, entry: South road}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [800, 130], facing: 0, entry: Mill lane}}
        expect: {findings: [wrong-entry]}
      - do: {deploy: {unit: 3rd Foot, at: [1000, 60], facing: 0, entry: Ferry}}
        expect: {findings: [wrong-entry]}

  - name: D6 a reserve unit that simply appears has come by the nearest entry point open to its side
    game: *roads
    steps:
      - do: {place: {unit: Guards, at: [900, 1100], facing: 180}}
      - do: start
      - do: {deploy: {unit: 1st Foot, at: [1000, 100], facing: 0}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 2nd Foot, at: [100, 800], facing: 90}}
        expect: {verdict: legal}
      - do: {deploy: {unit: 3rd Foot, at: [1700, 920], facing: 270}}
        expect: {findings: [deploy-too-wide], detail: {deploy-too-wide: {by_mm: 50}}}

  - name: D6 a unit may not deploy before the round that the game sets for it
    game:
      <<: *roads
      units:
        - {<<: *foot, arrives: {entry: South road, round: 2}}
        - {<<: *foot, name: 2nd Foot, arrives: {entry: South road, round: 2}}
        - *guards
    steps:
      - do: {place: {unit: Guards, at: [900, 1100], facing: 180}}
      - do: start
      - do: {deploy: {unit: 1st Foot, at: [800, 60], facing: 0}}
        expect: {findings: [not-arrived]}
      - do: next
      - do: next
      - do: next
        expect: {verdict: legal, state: {round: 2, phase: uncontested}}
      - do: {deploy: {unit: 2nd Foot, at: [1000, 60], facing: 0}}
        expect: {verdict: legal}
