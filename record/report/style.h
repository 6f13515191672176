#pragma once

namespace umpire::record {

// The sides' colours stay apart for colour-blind readers, and no verdict is told by colour alone.
constexpr const char* kReportStyle = R"css(<style>
:root { --ink: #23211d; --soft: #67625a; --line: #ddd6c7; --paper: #f7f4ec; --card: #fffefb; --c: #5c574f }
.blue { --c: #1b5fa8 } .red { --c: #c2481c } .violet { --c: #7a4fa0 } .teal { --c: #16756f }
.fault { --c: #1c1a17 }
* { box-sizing: border-box; print-color-adjust: exact }
body { margin: 0 auto; max-width: 1008px; padding: 48px 24px; background: var(--paper); color: var(--ink);
  font: 16px/1.5 Inter, system-ui, "Segoe UI", sans-serif; overflow-wrap: anywhere }
h1, h2, h3, blockquote, .figures b { font-family: Charter, "Bitstream Charter", Georgia, serif }
h1 { font-size: 48px; line-height: 1.1; margin: 4px 0 8px }
h2 { font-size: 28px; margin: 56px 0 16px; padding-bottom: 6px; border-bottom: 2px solid var(--ink) }
h3 { font-size: 21px; margin: 36px 0 10px } p { margin: 6px 0 } a { color: inherit }
.over, th, h4 { font-size: 12px; font-weight: 600; letter-spacing: .07em; text-transform: uppercase;
  color: var(--soft) }
h4 { margin: 14px 0 2px } .soft, figcaption, footer { color: var(--soft); font-size: 14px }
.versus { font-size: 20px } .result { font-size: 18px } .versus b, .army h3 { color: var(--c) }
.figures { display: flex; flex-wrap: wrap; gap: 8px 44px; margin: 24px 0 20px; color: var(--soft) }
.figures b { display: block; font-size: 34px; line-height: 1.1; color: var(--ink) }
nav, .key { display: flex; flex-wrap: wrap; gap: 4px 20px; font-size: 14px }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr)); gap: 20px }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 6px; padding: 16px 20px;
  margin: 0; break-inside: avoid }
.card h3 { margin: 0 } .army { border-top: 4px solid var(--c) }
.call { display: flex; flex-wrap: wrap; gap: 12px 24px; margin-bottom: 20px }
.call > * { flex: 1 1 320px; min-width: 0; align-self: flex-start }
.call h3 { font-size: 19px; line-height: 1.3; margin: 8px 0 } .call ul { padding-left: 18px; margin: 8px 0 }
table { width: 100%; border-collapse: collapse; font-size: 14px; margin-top: 8px }
th { text-align: left } th, td { padding: 5px 12px 5px 0; vertical-align: baseline; overflow-wrap: break-word }
td { border-top: 1px solid var(--line) } .n { text-align: right; font-variant-numeric: tabular-nums }
.steps td:not(:last-child) { width: 1%; min-width: 44px; white-space: nowrap; color: var(--soft) }
.gone td:first-child { text-decoration: line-through } .gone { color: var(--soft) }
blockquote { margin: 8px 0; font-size: 20px; line-height: 1.35; font-style: italic }
.badge { font-size: 11px; font-weight: 700; letter-spacing: .06em; text-transform: uppercase;
  padding: 2px 7px; border-radius: 3px; border: 1px solid var(--ink); white-space: nowrap;
  text-decoration: none }
.illegal, .failed { background: var(--ink); color: #fff } .close { background: #ffd75e; border-color: #b58900 }
svg, img { display: block; width: 100%; border-radius: 4px; break-inside: avoid } svg { background: #ebe6d9 }
.key span { display: flex; align-items: center; gap: 6px; color: var(--soft) }
.key svg { width: 34px; background: none } footer { margin-top: 56px }
polyline { fill: none; stroke-linejoin: round } .table { fill: #e3e9cf; stroke: #8f9678 }
.parking { fill: #d9d4c6 } .feature { stroke: #0003; stroke-linejoin: round }
.hill { fill: #dcc9a0 } .wood { fill: #a4c094 } .rough { fill: #c9cfa0 } .impassable { fill: #a9c6d8 }
.ground { fill: #ece7d2 } .wall { stroke: #6d6253; stroke-width: 4 } .track { stroke: #b3a684; stroke-width: 2 }
.plain { --c: #6d6253 } .sector { fill: var(--c); fill-opacity: .08; stroke: var(--c); stroke-dasharray: 7 4 }
.entry { fill: #fff; stroke: var(--c); stroke-width: 3 } .scale { stroke: var(--ink); stroke-width: 1.5 }
.piece { fill: var(--c); fill-opacity: .5; stroke: var(--c) } .front { fill: none; stroke-width: 3 }
.traced { fill: none; stroke-width: 2 } .traced .front { stroke-width: 4 }
.unsure { fill-opacity: .2; stroke-dasharray: 3 2 }
.ghost { fill: none; stroke: var(--c); stroke-dasharray: 2 2; opacity: .8 }
.ghost .front, .fire .front, .lawful .front { display: none }
.shaft { stroke: var(--c); stroke-width: 2.2 } .shaft.fault { stroke-dasharray: 6 3 } .head { fill: var(--c) }
.lawful { fill: #fff; fill-opacity: .45; stroke: #1c1a17; stroke-width: 1.6 }
.fire { fill: #f2b01e; fill-opacity: .4; stroke: #a86e00 }
.measured { stroke: #ffcf33; stroke-width: 3 } .end { fill: #ffcf33; stroke: #1c1a17 }
text { font-size: 12px; text-anchor: middle; paint-order: stroke; stroke: #fffefbd9; stroke-width: 3.5;
  stroke-linejoin: round }
.name { fill: var(--c); font-weight: 600 } .place { fill: #55513f; font-style: italic }
@media print { body { background: none; padding: 0 } nav { display: none } h2, h3, h4 { break-after: avoid } }
</style>)css";

}  // namespace umpire::record
