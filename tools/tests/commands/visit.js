// Uses the review page as a visitor would, and then replaces it with a log of what was visible.
{
  const log = [];
  const isVisible = (element) => element.getBoundingClientRect().width > 0;
  const visible = (selector) => [...document.querySelectorAll(selector)].filter(isVisible);
  const look = (action) => {
    const caption = visible("#caption p").map((line) => line.textContent);
    const better = visible(".better").length ? "better line" : "no better line";
    log.push(`${action}: ${visible(".move").length} stones, ${caption}, ${better}`);
  };
  const press = (key) => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    look(key);
  };
  // The click goes to whatever lies on top at the middle of the element.
  const click = (selector) => {
    const element = document.querySelector(selector);
    element.scrollIntoView({ block: "center" });
    const { x, y, width, height } = element.getBoundingClientRect();
    document.elementFromPoint(x + width / 2, y + height / 2).dispatchEvent(new MouseEvent("click", { bubbles: true }));
    look(selector);
  };

  look("open");
  ["ArrowRight", "ArrowLeft", "ArrowUp", "b", "Home", "ArrowLeft", "ArrowRight", "End"].forEach(press);
  ["#back", ".move[data-go='3'] circle", "#next", "#graph rect[data-go='8']", "#first"].forEach(click);
  ["#turns button:last-child", "#show-better", "#last"].forEach(click);
  log.push(`heading: ${document.querySelector("h1").textContent}`, `images: ${document.images.length}`);
  document.body.textContent = log.join("\n");
}
