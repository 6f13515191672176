# A round of a squad game. Watch it: umpire play samples/relay/game.yaml --camera samples/relay/game.mp4
title: The Relay
display: in
table: {size: [1118, 762]}
markers: {size: 20}
camera: {height: 1000}
rules: {set: squads}
tokens: {baton: 8}
zones:
  - {side: Blue, outline: [[0, 0], [1118, 0], [1118, 8 in], [0, 8 in]]}
  - {side: Red, outline: [[0, 22 in], [1118, 22 in], [1118, 762], [0, 762]]}
objectives: [{name: Relay, at: [559, 381], diameter: 40}]
units:
  - name: Troopers
    side: Blue
    move: 6 in
    bases: [&model {diameter: 32, marker: 20, marker_at: [0, -30]}, {<<: *model, marker: 21}, {<<: *model, marker: 22}]
  - {name: Captain, side: Blue, move: 6 in, control: 2, base: {<<: *model, marker: 23}}
  - name: Raiders
    side: Red
    move: 6 in
    bases: [{<<: *model, marker: 24}, {<<: *model, marker: 25}, {<<: *model, marker: 26}]
  - {name: Brute, side: Red, move: 6 in, base: {diameter: 40, marker: 27, marker_at: [0, -34]}}
