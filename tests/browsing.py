"""Driving the book and its experiments in Chromium, from file:// with no network."""

import json
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from needs import ROOT, program

READY = """() => document.querySelectorAll('.experiment-spec').length
    == document.querySelectorAll('.experiment-live[aria-busy=false]').length"""
CUT_EQUATIONS = """() => [...document.querySelectorAll('div.math mjx-container')]
    .filter(e => e.scrollWidth > e.clientWidth + 4)
    .map(e => [e.parentElement.id || e.textContent, e.scrollWidth - e.clientWidth])"""
FAULTS = (ROOT / "tests/book/experiment_faults.js").read_text(encoding="utf-8")
LOOKS = (ROOT / "tests/book/distinct_looks.js").read_text(encoding="utf-8")


@contextmanager
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@contextmanager
def visit(browser, url, width=1280, height=900, **options):
    """A loaded page. Its `problems` are its errors and its outside requests."""
    viewport = {"width": width, "height": height}
    with browser.new_context(viewport=viewport, offline=True, **options) as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.problems = problems = []
        local = ("file:", "data:", "blob:")
        page.on("request", lambda r: r.url.startswith(local) or problems.append(r.url))
        page.on("requestfailed", lambda r: problems.append(f"failed: {r.url}"))
        page.on("console", lambda m: m.type != "error" or problems.append(m.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(url)
        if options.get("java_script_enabled", True):
            page.evaluate("window.MathJax?.startup?.promise")
            assert not problems, problems
            page.wait_for_function(READY)
        yield page


def smallest_text(image):
    """8 points, the least that a figure may use, in pixels on the screen."""
    image.evaluate("i => i.decode()")
    return image.evaluate("i => 8 * 4 / 3 * i.width / i.naturalWidth")


def serious_faults(page, context="main", **options):
    # Preloading would fetch the style sheets again, which file:// forbids.
    options |= {"preload": False, "resultTypes": ["violations"]}
    found = Axe().run(page, context=context, options=options).response["violations"]
    return [
        (fault["id"], [node["html"][:150] for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def faults_in_both_themes(page, part="main"):
    """Rules of colour in each theme, and the other rules once."""
    colours = ["color-contrast", "link-in-text-block"]
    others = {rule: {"enabled": False} for rule in colours}
    faults = {"any theme": serious_faults(page, part, rules=others)}
    page.add_style_tag(content="* { transition: none !important }")
    for theme in ("dark", "light"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        page.evaluate(LOOKS)
        faults[theme] = serious_faults(page, f"{part} [data-look]", runOnly=colours)
    return {theme: found for theme, found in faults.items() if found}


class Experiment:
    """One running experiment, used as a reader uses it."""

    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f'.experiment-live[data-name="{name}"]')
        text = self.root.evaluate("root => root.previousElementSibling.textContent")
        self.spec = json.loads(text)
        controls = [param for param in self.spec["params"] if "bind" in param]
        self.start = {control["name"]: control["value"] for control in controls}
        self.options = {
            control["name"]: values(control["bind"]) for control in controls
        }

    def control(self, name):
        return self.root.locator(f'[name="{name}"]')

    def set(self, **settings):
        """Move the controls, and return the milliseconds until all is redrawn."""
        places = {name: self.options[name].index(v) for name, v in settings.items()}
        return self.root.evaluate(
            """(root, places) => new Promise((done) => {
                const start = performance.now();
                new MutationObserver((_, observer) => {
                    if (root.ariaBusy === "true") return;
                    observer.disconnect();
                    for (const canvas of root.querySelectorAll("canvas"))
                        canvas.getContext("2d").getImageData(0, 0, 1, 1); // paints it
                    done(performance.now() - start);
                }).observe(root, { attributes: true });
                for (const [name, place] of Object.entries(places)) {
                    const input = root.querySelector(`[name="${name}"]`);
                    input[input.type === "checkbox" ? "checked" : "value"] = place;
                    input.dispatchEvent(new Event("input"));
                }
            })""",
            places,
        )

    def settings(self):
        self.page.wait_for_function(READY)
        places = self.root.locator("[name]").evaluate_all(
            "a => a.map(i => [i.name, +(i.type == 'checkbox' ? i.checked : i.value)])"
        )
        return {name: self.options[name][place] for name, place in places}

    def press(self, button):
        self.root.get_by_role("button", name=button).click()
        self.page.wait_for_function(READY)

    def readouts(self):
        self.page.wait_for_function(READY)
        shown = self.root.locator("output").all_text_contents()
        return dict(zip(self.spec["usermeta"]["readouts"], shown, strict=True))

    def faults(self):
        """Blank panels, marks off their axes, and text that is clipped or too small."""
        return self.root.evaluate(FAULTS)

    def panels(self):
        return [panel.bounding_box() for panel in self.root.locator("canvas").all()]

    def hidden_while_in_use(self):
        """The controls that cannot be on the screen together with all the panels."""
        return self.root.evaluate(
            """(root) => {
                const at = (point) => document.elementFromPoint(...point);
                const shows = (part) => {
                    const { left, right, top, bottom } = part.getBoundingClientRect();
                    const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
                    return corners.every((p) => at(p) === part);
                };
                const controls = [...root.querySelectorAll("[name], button")];
                return controls.filter((control) => {
                    control.scrollIntoView({ block: "end", behavior: "instant" });
                    return ![control, ...root.querySelectorAll("canvas")].every(shows);
                }).map((control) => control.name || control.textContent);
            }"""
        )

    def picture(self):
        canvases = self.root.locator("canvas")
        return hash(tuple(canvases.evaluate_all("all => all.map(c => c.toDataURL())")))

    def stored(self, table, settings):
        """The row of a precomputed table at these settings."""
        params = {param["name"]: param for param in self.spec["params"]}
        lookup = params[table]["expr"]
        used = [name for name in settings if f", {name})" in lookup]
        index = 0
        for name in sorted(used, key=lambda name: lookup.index(f", {name})")):
            options = self.options[name]
            index = index * len(options) + options.index(settings[name])
        return params[f"{table}_rows"]["value"][index]


def values(bind):
    if bind["input"] != "range":
        return bind.get("options", [False, True])
    count = round((bind["max"] - bind["min"]) / bind["step"]) + 1
    return [round(bind["min"] + i * bind["step"], 10) for i in range(count)]
