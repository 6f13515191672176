# The Long March, played through. Every die is given, so the rulings are always the same.
# Some actions are illegal on purpose, to show the findings and how they are put right.

# Before the battle.
- place: {unit: Burgomaster, at: [1720, 650], facing: 270}
- place: {unit: Militia, at: [1620, 540], facing: 270}
- place: {unit: Jaegers, at: [480, 790], facing: 180}
- neutral_entry: {die: 1, round: 2}                        # a 1 lets Blue name the round

# The approach march. Blue's van arrives a turn before Red's, so it is unopposed.
- march:
    dice: {Blue van: 4, Blue guns: 3, Blue train: 2, Blue wing: 2, Blue feint: 2, Red van: 2}
    steer: {Blue feint: West road}
- march: {dice: {Blue van: 3, Blue guns: 2, Blue train: 1, Blue wing: 2, Blue feint: 5, Red van: 2}}
- start                                                    # no-contact: Red has not arrived
- march: {dice: {Blue guns: 4, Blue train: 2, Blue wing: 3, Blue feint: 6, Red van: 3}}
- start

# Round 1.
- nominate: {by: Blue general, to: Blue right, units: [Guns]}
- march: {dice: {Blue train: 4, Blue feint: 4}}
- next
- deploy: {unit: 1st Foot, at: [750, 400], facing: 0, fortified: true}
- deploy: {unit: Wagons, at: [600, 80], facing: 0}
- pass
- deploy: {unit: Guard, at: [800, 940], facing: 180}       # deploy-too-deep
- move: {unit: Guard, to: [800, 1020]}                     # put right in the same Turn
- pass
- deploy: {unit: Hussars, at: [1025, 400], facing: 0}
- deploy: {unit: Guns, at: [900, 100], facing: 0}          # too-many-units: Red moved only one
- undo
- pass
- deploy: {unit: Lancers, at: [1100, 1030], facing: 180}
- pass
- pass                                                     # nothing moved: the contested segment opens
- move: {unit: Guard, to: [800, 830]}
- pass
- deploy: {unit: Guns, at: [1000, 100], facing: 0}
- pass
- move: {unit: Lancers, to: [1100, 840]}
- pass
- pass                                                     # the argument phase opens
- argue: {player: Red right, text: The Fusiliers are close behind us, strength: strong, die: 4}
- arrive: {units: [Fusiliers], entry: West road}
- pass
- argue: {player: Blue right, text: Birds rise from the wood, strength: weak, die: 3, reveal: [Jaegers]}
- pass
- pass
- trouble: {units: [Jaegers], strength: average, die: 2}   # it fails, so they are seen
- pass

# Round 2. The neutrals are due, but first Blue's guns fall short of the bridge.
- fire: {unit: Guns, at: [1590, 540], radius: 6 cm, casualties: [Militia]}
- treaty: {neutral: Eastmark, joins: Red}                  # no-diplomacy: this game uses dice
- next
- pass                                                     # typed by mistake
- strike: {step: 44}
- move: {unit: Guard, to: [800, 780]}
- pass
- move: {unit: Hussars, to: [1025, 570]}                   # lifted over the pond: a detour
- retire: {side: Blue, units: [Wagons]}                    # pays for the Militia
- pass
- move: {unit: Lancers, to: [1100, 790]}                   # critical-distance-stop
- change: {step: 51, action: {move: {unit: Lancers, to: [1100, 825]}}}
- move: {unit: 1st Foot, to: [750, 540]}                   # out-of-turn: the pass was forgotten
- insert: {before: 53, action: pass}
- pass
- pass                                                     # the contested segment opens
- move: {unit: Hussars, to: [1025, 740]}
- contest: {unit: Hussars, by: Lancers, at: [1025, 660]}
- pass
- divert: {units: [Fusiliers], to: North road}             # entry-not-blocked
- move: {unit: Lancers, to: [1290, 770], plus_minus_mm: 1} # impassable: into the brook
- move: {unit: Lancers, to: [1240, 680], plus_minus_mm: 1} # close: 201.6 mm, give or take 1
- overrule: {step: 62, verdict: legal, reason: Both sides agreed}
- melee: {unit: Lancers, against: Burgomaster}             # Eastmark goes over to Blue
- neutral_alignment: {die: 3}                              # late; Westmark goes to Red
- remove: {unit: Guard, bases: [2]}
- end
