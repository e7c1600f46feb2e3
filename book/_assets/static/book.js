/** @param {Element | null} part */
const widthOf = (part) => part?.getBoundingClientRect().width ?? 0;

/** An equation that was broken to fit a phone takes the fewest lines that fit beside its number. */
function fitEquations() {
  for (const equation of document.querySelectorAll("div.math:has(.book-form)")) {
    const forms = [...equation.querySelectorAll(".book-form")];
    const room = widthOf(equation) - widthOf(equation.querySelector(".eqno")) - 16;
    for (const form of forms) {
      for (const other of forms) other.toggleAttribute("hidden", other !== form);
      if (widthOf(form.querySelector("mjx-math")) <= room) break;
    }
  }
}

/** Code, tables and maths that scroll sideways must be reachable by keyboard. */
function markWhatScrolls() {
  const wide = ".bd-article :is(pre, .highlight, mjx-container, .pst-scrollable-table-container)";
  for (const box of document.querySelectorAll(wide)) {
    if (box.scrollWidth > box.clientWidth) box.setAttribute("tabindex", "0");
  }
}

window.addEventListener("load", async () => {
  await /** @type {any} */ (window).MathJax?.startup?.promise;
  const resized = () => {
    requestAnimationFrame(fitEquations); // later, since it changes the size of what is observed
    markWhatScrolls();
  };
  new ResizeObserver(resized).observe(/** @type {Element} */ (document.querySelector("main")));
});

// A listing's copy button takes, with the listing, all that it needs to run alone.
window.addEventListener("DOMContentLoaded", () => {
  for (const source of document.querySelectorAll(".book-source")) {
    const above = document.createElement("span");
    above.hidden = true;
    above.textContent = `${source.querySelector(".book-prelude pre")?.textContent}\n\n\n`;
    source.querySelector(".highlight pre")?.prepend(above);
  }
});

// On a phone, a figure's narrow form gives way at a tap to its wide one, which the caption describes.
// That scrolls in place, at a size at which its smallest text is 13 px.
window.addEventListener("DOMContentLoaded", () => {
  for (const frame of document.querySelectorAll("figure > a.image-reference")) {
    const source = frame.querySelector("source");
    if (!source) continue;
    const image = /** @type {HTMLImageElement} */ (frame.querySelector("img"));
    const button = document.createElement("button");
    const [invitation, phones] = ["Show it wide", source.media];
    Object.assign(button, { type: "button", className: "book-enlarge", textContent: invitation });
    /** @param {number} share how far across the figure to look */
    const toggle = (share) => {
      const enlarged = frame.classList.toggle("book-enlarged");
      button.textContent = enlarged ? "Fit to screen" : invitation;
      source.media = enlarged ? "not all" : phones;
      frame.scrollLeft = share * frame.scrollWidth - frame.clientWidth / 2;
    };
    // Sphinx gives the width as a percentage of the printed text's, which is 6.2 inches.
    image.style.setProperty("--printed", `${(Number.parseFloat(image.style.width) / 100) * 6.2}in`);
    button.onclick = () => toggle(0);
    image.onclick = (event) => {
      if (!button.offsetParent) return; // on a wide screen, the link opens the figure
      event.preventDefault();
      toggle(event.offsetX / image.width);
    };
    frame.after(button);
  }
});

// From file://, browsers ignore a link's `download`, and would show a notebook's JSON.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href$='.ipynb']");
  if (!(link instanceof HTMLAnchorElement) || link.protocol !== "file:") return;
  event.preventDefault();
  const script = Object.assign(document.createElement("script"), { notebook: "" });
  script.src = `${link.href}.js`;
  script.onerror = () => location.assign(link.href);
  script.onload = () => {
    const file = new Blob([script.notebook], { type: "application/x-ipynb+json" });
    const [href, download] = [URL.createObjectURL(file), link.pathname.split("/").pop()];
    Object.assign(document.createElement("a"), { href, download }).click();
    script.remove();
  };
  document.head.append(script);
});
