"""A WebKitGTK window that obeys one JSON command a line. Run by the system's Python, for `gi`."""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402

view = WebKit2.WebView.new_with_context(WebKit2.WebContext.new_ephemeral())
window = Gtk.Window(default_width=390, default_height=760)
window.add(view)
window.show_all()


def answer(value=None):
    print(json.dumps(value), flush=True)


def goto(address):
    def loaded(_, event):
        if event == WebKit2.LoadEvent.FINISHED:
            view.disconnect(handler)
            answer()

    handler = view.connect("load-changed", loaded)
    view.load_uri(address)


def evaluate(expression):
    def done(_, result):
        try:
            answer(json.loads(view.evaluate_javascript_finish(result).to_string()))
        except GLib.Error as error:
            answer({"error": error.message})

    script = f"JSON.stringify({{ value: ({expression}) }})"
    view.evaluate_javascript(script, -1, None, None, None, done)


def print_to(path):
    settings, setup = Gtk.PrintSettings(), Gtk.PageSetup()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, GLib.filename_to_uri(path))
    setup.set_paper_size(Gtk.PaperSize.new("iso_a4"))
    for side in ("top", "right", "bottom", "left"):  # as wide as an iPhone's
        getattr(setup, f"set_{side}_margin")(18, Gtk.Unit.MM)
    operation = WebKit2.PrintOperation.new(view)
    operation.set_print_settings(settings)
    operation.set_page_setup(setup)
    operation.connect("finished", lambda *_: answer())
    view.printing = operation  # or it is collected before it ends
    operation.print_()


def obey(*_):
    if line := sys.stdin.readline():
        name, argument = json.loads(line)
        {"goto": goto, "evaluate": evaluate, "print": print_to}[name](argument)
    else:
        Gtk.main_quit()
    return bool(line)


GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, obey)
Gtk.main()
