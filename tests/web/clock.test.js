import assert from "node:assert/strict";
import { test } from "node:test";
import { View } from "passerby-client";

/** Where one who turns round twice a second is drawn in each frame, if `together` ticks come at once. */
function drawn(together) {
  const view = new View();
  view.apply({ body: { case: "welcome", value: { id: 1, tick: 0, rate: 20, epoch: 1 } } }, 0);
  const places = [];
  for (let now = 0, tick = 0; now < 12_000; now += 10) {
    for (; Math.ceil((tick + 1) / together) * together * 50 - 50 <= now; tick++) {
      const isOutward = tick % 20 < 10;
      const walker = {
        id: 2,
        x: 0.2 * (isOutward ? tick % 20 : 20 - (tick % 20)),
        y: 0,
        vx: isOutward ? 4 : -4,
        vy: 0,
      };
      const changes = { enter: tick === 0 ? [walker] : [], update: tick % 10 === 0 ? [walker] : [], leave: [] };
      view.apply({ body: { case: "snapshot", value: { tick, ...changes } } }, now);
    }
    places.push(view.objects.get(2)?.at(view.displayTick(now)).x);
  }
  return { places: places.slice(100), lag: view.clock.delayAt(12_000) };
}

for (const together of [1, 4]) {
  test(`others neither jump nor overshoot when ${together} ticks come at once`, () => {
    const { places, lag } = drawn(together);
    assert.ok(Math.abs(lag - (together - 1)) < 0.5, `it lags by ${lag}`);
    assert.ok(Math.min(...places) > -0.001 && Math.max(...places) < 2.001);
    for (let frame = 1; frame < places.length; frame++)
      assert.ok(Math.abs(places[frame] - places[frame - 1]) < 0.05, `frame ${frame}`);
  });
}
