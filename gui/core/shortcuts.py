"""The keys of the user's own system, and how that system writes them.

Commands, lessons and the manual name the keys of Windows and Linux, as Qt spells them. On a Mac,
Qt's Ctrl is ⌘, Alt is ⌥ and Meta is ⌃.
"""

import re
import sys

SYSTEM: str = sys.platform

# The keys that stand for a key on a Mac. The first is on every laptop, and is the one shown.
_ON_A_MAC = {
    # macOS takes these for itself.
    "F11": "Ctrl+Alt+Return",
    "Ctrl+M": "Ctrl+Shift+N",
    "Ctrl+Alt+M": "Ctrl+Alt+N",
    "Ctrl+Alt+D": "Ctrl+Alt+E",
    # ⌥ with a digit types a sign, which on many keyboards is a bracket.
    **{f"Alt+{digit}": f"Ctrl+G,{digit}" for digit in range(1, 10)},
    "]": "] Alt+Up",
    "[": "[ Alt+Down",
    # A laptop needs Fn for these. They stay, for clickers and full keyboards.
    "F1": "Meta+H F1",
    "F2": "Meta+E F2",
    "F3": "Meta+P F3",
    "F4": "Meta+S F4",
    "F5": "Ctrl+Shift+Return F5",
    "F6": "Meta+R F6",
    "F7": "Meta+G F7",
    "F8": "Meta+F F8",
    "F9": "Meta+A F9",
    "F10": "Meta+V F10",
    "F12": "0 F12",
    "Shift+F1": "Meta+K Shift+F1",
    "Shift+F2": "Meta+T Shift+F2",
    "Shift+F3": "Meta+M Shift+F3",
    "Shift+F4": "Meta+C Shift+F4",
    "Shift+F5": "Ctrl+Alt+Shift+Return Shift+F5",
    "Shift+F12": "Meta+Shift+R Shift+F12",
    "PgDown": "Alt+Right PgDown",
    "PgUp": "Alt+Left PgUp",
    "Ctrl+PgDown": "Ctrl+Alt+Down Ctrl+PgDown",
    "Ctrl+PgUp": "Ctrl+Alt+Up Ctrl+PgUp",
    "Home": "Ctrl+Alt+Left Home",
    "End": "Ctrl+Alt+Right End",
    "Shift+Home": "Alt+Shift+Left Shift+Home",
    "Shift+End": "Alt+Shift+Right Shift+End",
    "Del": "Backspace Del",
    "Shift+Del": "Shift+Backspace Shift+Del",
    "Ctrl+Del": "Ctrl+Backspace Ctrl+Del",
    "Ctrl+Shift+Del": "Ctrl+Shift+Backspace Ctrl+Shift+Del",
}
_MAC_MODIFIERS = {"Meta+": "⌃", "Alt+": "⌥", "Shift+": "⇧", "Ctrl+": "⌘"}  # in Apple's order
_MAC_SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "↩", "Backspace": "⌫"}
_QT_SPELLINGS = {"Page Down": "PgDown", "Page Up": "PgUp", "Delete": "Del", "Enter": "Return"}
_KEY_IN_TEXT = re.compile(
    r"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:Page (?:Up|Down)|[A-Z0-9]\w*|[←→↑↓])"
    r"|\b(?:F[2-9]|F1[0-2]|Page Up|Page Down)\b|\b(?:Home|End)\b(?! \w)"
    r"|(?<=\()F1(?=\))"  # elsewhere F1 is the score
    r"|\bCtrl\b"
)
# The system's codes for the keys 1 to 9 and 0 above the letters, whatever the layout puts on them.
_DIGIT_ROWS = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29), "win32": range(2, 12)}
_X11_DIGIT_ROW = range(10, 20)


def own_keys(*keys: str) -> list[str]:
    """Return the keys that stand for these on the user's system."""
    table = _ON_A_MAC if SYSTEM == "darwin" else {}
    return list(dict.fromkeys(own for key in keys for own in table.get(key, key).split()))


def key_name(key: str) -> str:
    """Return a key, or keys pressed in turn, as the user's system writes them."""
    if SYSTEM != "darwin":
        return re.sub(r",(?=\S)", ", ", key)
    names = []
    for press in re.split(r"(?<=\w), ?", key):
        signs = "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in press)
        last = re.sub(r"\w+\+", "", press)
        names.append(signs + _MAC_SIGNS.get(last, last))
    return ", ".join(names)


def with_own_keys(text: str) -> str:
    """Return our own text with the keys that it names changed to the user's."""
    return _KEY_IN_TEXT.sub(_own_name, text) if SYSTEM == "darwin" else text


def _own_name(found: re.Match[str]) -> str:
    if found[0] == "Ctrl":
        return _MAC_MODIFIERS["Ctrl+"]
    key = "+".join(_QT_SPELLINGS.get(part, part) for part in found[0].split("+"))
    return key_name(own_keys(key)[0])


def digit_at(scan_code: int, virtual_key: int) -> str | None:
    """Return the digit that a key of the top row has on a US keyboard."""
    digits = dict(zip(_DIGIT_ROWS.get(SYSTEM, _X11_DIGIT_ROW), "1234567890", strict=True))
    return digits.get(virtual_key if SYSTEM == "darwin" else scan_code)
