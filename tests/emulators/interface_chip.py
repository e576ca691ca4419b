"""The micro:bit v2's interface chip, behind the TWIM and the request line that reach it.

Renode has neither, so this watches the TWIM's registers, which are plain memory.
"""

from Antmicro.Renode.Peripherals.Bus import Access, SysbusAccessWidth
from System import Array, Byte

TWIM, SYSTEMOFF = 0x40003000, 0x40000500
STARTRX, STARTTX, STOPPED, ERROR = 0x000, 0x008, 0x104, 0x124
ENABLE, SCL, SDA, RXD_PTR, TXD_PTR, TXD_MAXCNT, ADDRESS = 0x500, 0x508, 0x50C, 0x534, 0x544, 0x548, 0x588
WIRING = {ENABLE: 6, SCL: 8, SDA: 16, ADDRESS: 0x70}
REQUEST_PIN = 25

NOTHING, POWER_DOWN = "000000", "12070108"
LONG_PRESS, WOKEN, ACCEPTED = [0x11, 9, 1, 3], [0x11, 9, 1, 1], [0x13, 7]
BUSY, INCOMPLETE = [0x20, 0x39], [0x20, 0x31]
# A transfer that never ends, and one that is not acknowledged.
HANG, REFUSE = "hang", "refuse"

# What it gives to the reads before it is told to power down, and to those after. The last
# repeats. It lets go of the line once it has accepted.
BEHAVIOURS = {
    "right": ([LONG_PRESS], [ACCEPTED]),
    "slow": ([BUSY, REFUSE, INCOMPLETE, LONG_PRESS], [INCOMPLETE, BUSY, ACCEPTED]),
    "hasty": ([LONG_PRESS], [REFUSE]),
    "silent": ([HANG], []),
    "absent": ([REFUSE], []),
    "busy": ([BUSY], []),
    "woken": ([WOKEN], []),
    "wrong": ([[0xFF] * 12, [0x11, 9], [0] * 12], []),
    "silent-later": ([LONG_PRESS], [HANG]),
    "wrong-later": ([LONG_PRESS], [LONG_PRESS]),
}


class InterfaceChip(object):
    def __init__(self, machine):
        # type: (IMachine) -> None
        self.bus, self.twim = machine.SystemBus, machine["sysbus.twim"]
        self.cpu, self.p0 = machine["sysbus.cpu"], machine["sysbus.p0"]
        self.log = []  # type: list[str]
        self.replies, self.later = [REFUSE], []  # type: list, list
        hooks = {TWIM + STARTTX: self._on_write, TWIM + STARTRX: self._on_read, SYSTEMOFF: self._on_off}
        for address, hook in hooks.items():
            self.bus.AddWatchpointHook(address, SysbusAccessWidth.DoubleWord, Access.Write, hook)

    def release(self):
        # type: () -> None
        self.p0.OnGPIO(REQUEST_PIN, True)

    def press(self, behaviour):
        # type: (str) -> None
        self.replies, self.later = map(list, BEHAVIOURS[behaviour])
        del self.log[:]
        self.p0.OnGPIO(REQUEST_PIN, False)

    def _is_answered(self, reply):
        # type: (object) -> bool
        is_wired = all(self.twim.ReadDoubleWord(at) == value for at, value in WIRING.items())
        if reply is HANG or not is_wired:
            return False
        self.twim.WriteDoubleWord(ERROR if reply is REFUSE else STOPPED, 1)
        return reply is not REFUSE

    def _on_write(self, _cpu, _register, _width, _value):
        # type: (ICPU, int, SysbusAccessWidth, int) -> None
        word = self.twim.ReadDoubleWord
        if not self._is_answered(self.replies[0]):
            return
        text = "".join("%02x" % byte for byte in self.bus.ReadBytes(word(TXD_PTR), int(word(TXD_MAXCNT))))
        if text != NOTHING:
            self.log.append(text)
        if text == POWER_DOWN:
            self.replies = self.later

    def _on_read(self, _cpu, _register, _width, _value):
        # type: (ICPU, int, SysbusAccessWidth, int) -> None
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if self._is_answered(reply):
            padded = Array[Byte]((reply + [0] * 12)[:12])
            self.bus.WriteBytes(padded, self.twim.ReadDoubleWord(RXD_PTR))
        if reply is ACCEPTED:
            self.release()

    def _on_off(self, _cpu, _register, _width, _value):
        # type: (ICPU, int, SysbusAccessWidth, int) -> None
        self.log.append("off")
        self.cpu.IsHalted = True
