import assert from "node:assert/strict";
import { test } from "node:test";
import { plan } from "../../matnet/stage/web/panels/plan.js";

const ALL = ["network", "weights", "output", "equations", "algorithms", "curve"];
const ROOMS = [
  { width: 1150, height: 720 },
  { width: 930, height: 420 },
  { width: 675, height: 340 },
  { width: 735, height: 820 },
];

test("whichever panels are hidden, the others fill the room and do not overlap", () => {
  for (let choice = 1; choice < 2 ** ALL.length; choice++) {
    const panels = ALL.filter((_, index) => choice & (1 << index));
    if (panels.includes("algorithms") && !panels.includes("equations")) continue;
    for (const room of ROOMS) {
      for (const playsEpochs of [false, true]) {
        const boxes = plan(room, panels, playsEpochs);
        const about = JSON.stringify({ panels, room, playsEpochs });
        const area = [...boxes.values()].reduce(
          (sum, box) => sum + (box.width + 8) * (box.height + 8),
          0,
        );
        const share = area / ((room.width + 8) * (room.height + 8));
        assert.ok(share > 0.98 && share <= 1, `${share} ${about}`);
        assert.ok(
          [...boxes.keys()].every((name) => panels.includes(name)),
          about,
        );
      }
    }
  }
});
