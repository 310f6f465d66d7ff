"""Presses the keys named on stdin in a private field, which GTK 3 cannot make, and prints the commit."""
import sys

import gi

gi.require_version("IBus", "1.0")
from gi.repository import GLib, IBus

bus = IBus.Bus()
field = bus.create_input_context("test")
field.set_capabilities(IBus.Capabilite.FOCUS | IBus.Capabilite.PREEDIT_TEXT)
field.set_content_type(IBus.InputPurpose.FREE_FORM, IBus.InputHints.PRIVATE)
field.focus_in()
bus.set_global_engine("karakuri")
loop = GLib.MainLoop()
field.connect("commit-text", lambda _, text: (print(text.get_text()), loop.quit()))
for name in sys.stdin.read().split():
    field.process_key_event(IBus.keyval_from_name(name), 0, 0)
loop.run()
