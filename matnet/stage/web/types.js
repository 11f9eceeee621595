/**
 * The messages between Python and the stage. tests/web/test_messages.py holds Python to them.
 *
 * @typedef {[axis: string, start: number, stop: number]} Span
 * @typedef {Record<string, number>} At One index per axis.
 * @typedef {[number, number]} Range
 * @typedef {{values: Float64Array, columns: number}} Matrix
 * @typedef {{update: number, step: string}} Position
 * @typedef {"equation" | "pattern" | "epoch"} Unit
 * @typedef {"hint" | "done" | "problem"} Tone
 *
 * @typedef {object} Quantity
 * @property {string} symbol
 * @property {string} meaning
 * @property {string} array
 * @property {Span | null} rows
 * @property {Span | null} columns
 * @property {Span | null} pinned
 *
 * @typedef {{cell: number, guarded: boolean}} CellPiece
 * @typedef {{sum: Span, letter: string, body: Piece[], factors: number[]}} SumPiece
 * @typedef {{within: Span, body: Piece[], otherwise: string}} WithinPiece
 * @typedef {string | CellPiece | SumPiece | WithinPiece} Piece
 * @typedef {{quantity: number, transposed: boolean, flat: boolean}} MatrixPiece
 * @typedef {{number: string, result: number, relation: string}} Equation
 * @typedef {Equation & {symbolic: Piece[], numeric: Piece[]}} ElementForm
 * @typedef {Equation & {pieces: (string | MatrixPiece)[], elements: ElementForm[]}} Line
 *
 * @typedef {object} Step
 * @property {string} name
 * @property {string} label
 * @property {string} phase
 * @property {string} sentence
 * @property {Line[]} lines
 * @property {number[]} given The quantities to show where there is no line.
 * @property {{derivative: string, factors: string[], gathered: number, whole: string} | null} why
 * @property {string[]} code
 * @property {string[]} arrays The order of a frame's numbers.
 * @property {string[]} shown The arrays that the graph and the heatmaps may show.
 * @property {Record<string, string>} instead Where they read a shown array from.
 * @property {number | null} edges The layer whose incoming edges are at work.
 * @property {number} flow Which way signals travel along them: 1, -1 or 0.
 * @property {number | null} plot The layer whose activation is plotted.
 *
 * @typedef {object} Layer
 * @property {number} nodes
 * @property {number} values
 * @property {number | null} signal
 * @property {number[]} weights
 * @property {number[]} changes
 * @property {Record<string, number[]>} absent By node, the senders that it is not connected to.
 * @property {string[] | null} [names]
 * @property {{names: string[], x: number[], value: number[], slope: number[], arrays: string[]}} [plot]
 *
 * @typedef {object} AnyPanel
 * @property {string} title
 * @property {string} term Of the glossary, for this kind of picture.
 * @property {string} goal
 * @property {number} rows
 * @property {string[] | null} classes
 * @property {number | null} imageSide
 * @property {string[]} targets
 *
 * A point is x, y, its row, then a class or a shade per target. There is a range per target.
 * @typedef {{names: string[], bounds: Range[], train: number[][], test: number[][]}} Points
 * @typedef {Points & ({kind: "fit"} | {kind: "surface", ranges: Range[] | null})} Plane
 * @typedef {{kind: "scatter", ranges: Range[], actual: number[][]}} Scatter
 * @typedef {AnyPanel & (Plane | Scatter | {kind: "confusion"})} PanelScene
 *
 * @typedef {object} Scene
 * @property {string} key
 * @property {number} firstIndex
 * @property {{transposed: string, sum: string, bias: string, why: string}} signs
 * @property {string} loss
 * @property {{weights: string, changes: string}} kinds The word for each kind of heatmap.
 * @property {Record<string, string>} meanings Of the signs that need explaining.
 * @property {{panel: string, step: string, text: string}[]} tour
 * @property {Record<string, Record<string, string>>} algorithms
 * @property {At} sizes
 * @property {Step[]} steps
 * @property {Layer[]} layers
 * @property {number} targets
 * @property {Quantity[]} quantities
 * @property {Record<string, [down: string | null, across: string | null]>} axes
 * @property {PanelScene} panel
 *
 * @typedef {object} PanelFrame
 * @property {string} scores
 * @property {number} output
 * @property {string[][]} [table]
 * @property {{side: number, layers: Int8Array[]}} [maps]
 * @property {{side: number, shades: Int8Array, classes?: Int8Array}} [surface]
 * @property {Float64Array} [curve]
 * @property {Float64Array} [answers]
 * @property {string} [wrong] How many of the rows in a confusion matrix are.
 *
 * @typedef {object} FrameData
 * @property {string} scene
 * @property {At} focus The indexes to show along axes where none is chosen.
 * @property {Position} position
 * @property {string} at
 * @property {string} check
 * @property {string} step
 * @property {number} epoch
 * @property {number} time In epochs.
 * @property {number} batch
 * @property {number} loss
 * @property {number | null} testLoss
 * @property {number} lossTime
 * @property {{shades: Int8Array, actual: string | null, answer: string | null} | null} example
 * @property {number} rate
 * @property {number | null} row
 * @property {number[] | null} point
 * @property {PanelFrame} panel
 * @property {Record<string, number[]>} windows
 * @property {Matrix[]} numbers
 * @property {Record<string, number>} scales
 * @property {Record<string, {columns: number, shades: Int8Array}>} pictures
 * @property {[tone: Tone, text: string]} [status]
 * @property {number} [hold]
 * @property {string} [address] While playing: one with a recent checkpoint.
 * @property {boolean} [halt]
 * @property {boolean} [probe]
 * @property {string} [origin] If it is sent ahead: the `at` and the move that lead here.
 * @property {Unit[]} [units] In a recording, the kinds of step that stop here.
 *
 * @typedef {object} Overview What a reply with frames says of the whole run.
 * @property {Scene[]} scenes Those that the request did not list.
 * @property {Float64Array} curve Epoch, training loss and test loss, point after point.
 * @property {number[]} marks
 * @property {string} speed
 * @property {number} perEpoch
 * @property {Record<string, number>} rule
 * @property {boolean} [canUndo]
 * @property {Record<string, number>} [sidebar] The rates that the app's sidebar shows.
 *
 * @typedef {object} Outcome
 * @property {number} revision
 * @property {FrameData[]} frames
 * @property {string} [address]
 * @property {string} [error]
 * @property {string} [said] What the action did, where that cannot be seen.
 * @property {Action} [again] Time ran out. Sending this goes on from there.
 * @property {number} [progress]
 *
 * @typedef {Outcome | (Outcome & Overview)} Reply
 *
 * @typedef {{do: "next" | "back", unit: Unit}} Move
 * @typedef {{do: "show", position?: Position | null}
 *   | Move
 *   | {do: "ahead", likely: Move}
 *   | {do: "seek", epoch: number}
 *   | {do: "play", after: Position}
 *   | {do: "probe", row?: number | null, point?: number[] | null, strokes?: number[][] | null}
 *   | {do: "weight", layer: number, node: number, sender: number, value: string}
 *   | {do: "rate", value: string}
 *   | {do: "undo"}
 *   | {do: "restart"}} Action
 *
 * @typedef {object} Request
 * @property {number} number
 * @property {number} revision
 * @property {Position | null} at
 * @property {Action} action
 * @property {string} notation
 * @property {string | null} speed
 * @property {At} [focus] With `wide: 1`, long axes are sent with more exact numbers.
 * @property {string[]} [scenes]
 *
 * @typedef {(request: Request) => Promise<Reply>} Source
 * @typedef {{notation: string, speed: string | null, hide: string[]}} View
 *
 * @typedef {{title: string, caption: string, task: string, moment: number, moments: number}} Lesson
 *
 * @typedef {object} Controls
 * @property {Record<string, {title: string, sample: string, about: string}>} notations
 * @property {Record<string, string>} terms The glossary.
 * @property {string[]} colours Of the classes. The first two are also those of the scale.
 * @property {string} rate The label of its control.
 * @property {[name: string, label: string, unit: Unit, perSecond: number | null][]} speeds
 *
 * Indexes in a tape: of a position's own frame, and of where each button leads from it.
 * @typedef {{here: number, next: Record<Unit, number>, back: Record<Unit, number>}} Route
 *
 * @typedef {object} Recording
 * @property {Overview & {revision: number}} run
 * @property {Record<string, FrameData[]>} tapes Per notation, in order.
 * @property {Record<string, Record<string, Route>>} routes Per notation, by "update step".
 * @property {Controls} controls
 * @property {View} view
 * @property {Position} opening
 */

export {};
