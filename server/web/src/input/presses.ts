const echoMs = 350;
const echoPixels = 16;

/**
 * Makes one act of a double click, a double tap or a held key, whatever has come under the pointer since the first.
 * A button of the class `repeats` is meant to be hammered.
 */
export function ignoreEchoes(): void {
  let last: MouseEvent | undefined;
  let byTouch = false;
  const follows = (event: MouseEvent): boolean =>
    last !== undefined &&
    event.timeStamp - last.timeStamp < echoMs &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < echoPixels;
  const within = ({ target }: Event, selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  const swallow = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };

  const onPointerDown = (event: PointerEvent): void => {
    byTouch = event.pointerType === "touch";
    if (!event.isTrusted || !within(event, ".stage")) return;
    // It would begin a talk afresh, or walk to where a button has just been.
    if (follows(event)) swallow(event);
    else last = event;
  };
  const onClick = (event: MouseEvent): void => {
    // A click that a key has made counts none.
    if (event.detail === 0 || !within(event, "button:not(.repeats)")) return;
    // Not every browser counts taps.
    if (event.detail > 1 || (byTouch && follows(event))) swallow(event);
    else last = event;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter" && !within(event, "textarea, .repeats")) swallow(event);
  };
  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}
