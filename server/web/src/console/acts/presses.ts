/**
 * To open, confirm or close a dialog puts another control under the pointer, or in focus. The second half of a double
 * click, or a key that is held, must not press that as well.
 */
export function ignoreRepeatedPresses(): void {
  let pressed: EventTarget | null = null;
  const onPress = (event: MouseEvent): void => {
    if (event.detail <= 1) pressed = event.target;
    else if (event.target !== pressed) ignore(event);
  };
  addEventListener("mousedown", onPress, true);
  addEventListener("click", onPress, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), true);
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
