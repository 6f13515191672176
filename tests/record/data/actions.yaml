# Uses every action and correction, for game.yaml. Many are illegal on purpose.
- march: {dice: {Blue van: 4, Red van: {rolled: 5}}, steer: {Red feint: East road}}
- neutral_entry: {die: 1, round: 5}
- place: {unit: 1st Foot, bases: [{at: [300, 600], facing: 90}, {at: [260, 600], facing: 90}], assumed: [2]}
- place: {unit: Jägers, at: [300, 400], facing: 90, plus_minus_mm: 0.5}
- place: {unit: Hussars, at: [700, 600], facing: 270}
- place: {unit: Guns, at: [1200, 700], facing: 270}
- place: {unit: Militia, at: [950, 1100], facing: 180}
- start: {neutral_die: {rolled: 3}}
- move: {unit: 1st Foot, to: [490, 600], via: [], plus_minus_mm: 0.75, seen: true}
  time: 12.5
  origin: camera
  seen_within: 0.75
- move: {unit: Jägers, to: [400, 300], facing: 45, via: [[350, 400]], phase_unknown: true}
- pass: {to: Red}
- nominate: {by: Blue general, to: Blue left, units: [Jägers]}
- arrive: {units: [Wagons], entry: West road, unopposed: 2}
- divert: {units: [Lancers], to: South road}
- deploy: {unit: Lancers, at: [1750, 600], facing: 270, entry: East road, fortified: true}
- next
- contest: {unit: 1st Foot, by: Hussars, at: [400, 600], umpire_agrees: true}
- next
- argue: {player: Red, text: "Scouts see them: \"there!\"", strength: strong, die: 4, reveal: [Jägers], remove: [Wagons]}
- trouble: {units: [Jägers], text: A dog barks, succeeds: false}
- neutral_alignment: {die: 3}
- fire: {unit: Guns, at: [950, 1100], radius: 60, casualties: [{unit: Militia, points: 1.5}], firer_assumed: true}
- fire: {side: Red, at: [490, 600], radius: 30, casualties: [{unit: 1st Foot, bases: [2]}]}
- retire: {side: Red, units: [Lancers], assumed: true}
- melee: {unit: Hussars, against: Militia}
- treaty: {neutral: Southmark, joins: Red}
- remove: {unit: Jägers, bases: [1]}
- undo
- overrule: {step: 9, verdict: legal, reason: Both agreed}
- insert: {before: 10, action: {move: {unit: Guns, to: [1200, 1000]}}}
- change: {step: 10, action: {move: {unit: Jägers, to: [400, 350]}}}
- strike: {step: 25}
- end
