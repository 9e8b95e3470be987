"""Runs the score screen's pure steps in a page, on states that the test holds."""

import json

_LOAD = """async () => {
    const folder = new URL("score/", document.querySelector("[type=module]").src);
    const files = ["steps", "outbox", "picking", "scores", "notes", "exchange"];
    const modules = await Promise.all(files.map((file) => import(`${folder}${file}.js`)));
    window.pure = Object.assign({}, ...modules);
}"""
_STEP = """(text) => {
    const freeze = (value) => {
        if (value && typeof value === "object") Object.values(value).forEach(freeze);
        return Object.freeze(value);
    };
    const [name, before, ...rest] = freeze(JSON.parse(text));
    const state = pure[name](before, ...rest);
    const shown = state.round.seats.map((seat) => pure.scoreOf(state, seat)?.points ?? null);
    const notes = pure.notes(state);
    const choices = notes.flatMap((note) => note.choices);
    const said = notes.map((note) => note.text).join(" ");
    const fields = state.outbox.batch && Object.entries(pure.fieldsOf(state.outbox.batch));
    return JSON.stringify({ state, shown, choices, fields, said, heading: pure.heading(state) });
}"""


def load_steps(page):
    page.goto("/menu")
    page.evaluate(_LOAD)


def run_step(page, name, state, *values):
    return json.loads(page.evaluate(_STEP, json.dumps([name, state, *values])))
