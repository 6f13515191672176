// What the server sends. Places are millimetres from the south-west corner, or a photo's pixels.

/**
 * @typedef {[number, number]} Point
 * @typedef {{id: number, name: string}} Named
 * @typedef {{id: number, text: string}} News  It is new when its id changes.
 * @typedef {{name: string, points: Point[], line: boolean, colour: string}} Scenery
 * @typedef {Named & {colour: string, emblem: number, hidden: boolean, bases: Point[][]}} Unit
 * @typedef {{began: Point[][], ended: Point[][], remedy: Point[][], path: Point[]}} Marks
 * @typedef {{step: number, badge: string, headline: string, detail: string, mayAllow: boolean,
 *            die: number, marks: ?Marks}} Ruling  `die` is one that the program rolled, or 0.
 * @typedef {{tap: string, label: string}} Offer
 * @typedef {{unit: number, name: string, by: Named[], path: Point[], needsUmpire: boolean}} Contest
 * @typedef {{id: number, label: string, own: boolean, holds: string, colour: string, emblem: number,
 *            place: string, rolls: boolean, roads: Named[], boundFor: ?number}} Counter
 * @typedef {{name: string, q: number, r: number, sign: string}} Hex
 * @typedef {{advice: string, due: boolean, opens: boolean, counters: Counter[], hexes: Hex[]}} March
 * @typedef {{title: string, width: number, depth: number, seen: number, turn: string, yourTurn: boolean,
 *            you: ?string, edge: number, scenery: Scenery[], units: Unit[], rulings: Ruling[],
 *            fouls: Ruling[], offers: Offer[], contests: Contest[], march: ?March}} Game
 *   `seen` is the last step, `edge` counts from the south by the east, and rulings are newest first.
 * @typedef {{step: number, kind: number, text: string, answers: string[]}} Question
 * @typedef {{trouble: string, inPlay: boolean, ordersGiven: boolean, notice: News, speech: News,
 *            seats: (Named & {side: string, taken: boolean})[], questions: Question[], excused: number[],
 *            lifted: number[], steps: number[]}} Status
 * @typedef {{status: Status, game: Game}} State
 * @typedef {{between: string, figure: string, verdict: string, line: Point[]}} Gap
 * @typedef {{width: number, height: number, byMarkers: boolean, corners: Point[],
 *            bases: {points: Point[], colour: string}[]}} Photo
 * @typedef {(tap: object) => void} Send
 */

export {};
