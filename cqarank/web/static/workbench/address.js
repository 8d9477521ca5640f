// The address after # says what is on the screen: #tab/place?settings.

export function address(tab, place = "", settings = {}) {
  const query = String(new URLSearchParams(Object.entries(settings).filter(([, value]) => value)));
  return `#${tab}${place && "/"}${encodeURIComponent(place).replaceAll("%2F", "/")}${query && "?"}${query}`;
}

export function currentAddress() {
  const [, tab, place, query] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/s);
  // Unlike decodeURIComponent, this does not throw on a stray %.
  const decoded = new URLSearchParams(`place=${place.replace(/[&+]/g, encodeURIComponent)}`).get("place");
  return { tab, place: decoded, settings: Object.fromEntries(new URLSearchParams(query)) };
}
