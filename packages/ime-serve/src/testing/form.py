"""A GTK window of entries, which prints what they hold, as a line of JSON, at each change."""
import json

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk

entries = [Gtk.Entry(), Gtk.Entry(), Gtk.Entry(input_purpose=Gtk.InputPurpose.PASSWORD)]
preedits = {}


def report(*_):
    state = {"texts": [entry.get_text() for entry in entries], "preedit": "".join(preedits.values())}
    for index, entry in enumerate(entries):
        if entry.has_focus():
            state.update(focus=index, cursor=entry.get_position())
    print(json.dumps(state), flush=True)


def on_preedit(entry, text):
    preedits[entry] = text
    report()


Gtk.Settings.get_default().props.gtk_entry_select_on_focus = False
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, homogeneous=True)
for entry in entries:
    for signal in ["changed", "notify::has-focus", "notify::cursor-position"]:
        entry.connect(signal, report)
    entry.connect("preedit-changed", on_preedit)
    box.add(entry)
window = Gtk.Window(title="form", default_width=400, default_height=120, child=box)
window.show_all()
Gtk.main()
