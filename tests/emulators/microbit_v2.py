"""A micro:bit v2, driven a line at a time by firmware/xtask/src/emulator/renode.rs.

A reply is `BYTES STILL TO SEND,BYTES RECEIVED,RESULT`, with bytes in hexadecimal.
Renode runs this in IronPython 2, where types can only be comments.
"""

import traceback

import clr

clr.AddReference("System.Net.Sockets")
clr.AddReference("System.Net.Primitives")

from Antmicro.Renode.Core import EmulationManager
from Antmicro.Renode.Peripherals.Bus import Access, SysbusAccessWidth
from Antmicro.Renode.Peripherals.CPU import RegisterValue
from Antmicro.Renode.Time import TimeInterval
from System import Array, Byte, Console, Convert, Environment
from System.IO import StreamReader, StreamWriter
from System.Net import Sockets
from System.Reflection import BindingFlags

interface_chip = {}  # type: dict
execfile("interface_chip.py", interface_chip)

BUTTONS = (14, 23)
ROWS = [("p0", 21), ("p0", 22), ("p0", 15), ("p0", 24), ("p0", 19)]
COLUMNS = [("p0", 28), ("p0", 11), ("p0", 31), ("p1", 5), ("p0", 30)]
SPEAKER_PIN = 0
SCAN_MS = 15

TIMER_CLEAR, TIMER_COMPARE0 = 0x00C, 0x140
PWM_SEQSTART0, PWM_SEQSTARTED0, PWM_ENABLE = 0x008, 0x108, 0x500
PWM_COUNTERTOP, PWM_PRESCALER, PWM_SEQ0_PTR, PWM_PSEL0 = 0x508, 0x50C, 0x520, 0x560
NVMC_READY, NVMC_CONFIG, NVMC_ERASEPAGE, MAY_ERASE = 0x4001E400, 0x4001E504, 0x4001E508, 2
PIN_CNF, DRIVE, HIGH_DRIVE = (0x50000700, 0x50000A00), 0x700, 0x300
PAGE, RAM_SIZE = 0x1000, 0x20000
# Renode lets an access to nothing pass. So the MPU, which the firmware leaves alone,
# forbids the 64 KB below RAM, and a stack that overflows faults as on the chip.
GUARD = [(0xE000ED98, 0), (0xE000ED9C, 0x1FFF0000), (0xE000EDA0, 0x1F), (0xE000ED94, 5)]
# The chip makes a hard fault of each of these while it is disabled, and Renode does not.
HARD_FAULT_VECTOR, LESSER_FAULT_VECTORS = 0x0C, (0x10, 0x14, 0x18)


def order(command):
    # type: (str) -> None
    if not monitor.Parse(command):
        raise RuntimeError("the monitor refused " + command)


def to_hex(values):
    # type: (Iterable[int]) -> str
    return "".join("%02x" % value for value in values)


class Board(object):
    """Its public methods are the commands."""

    def __init__(self, seed, path):
        # type: (str, str) -> None
        order("Clear")
        order("emulation SetSeed " + seed)
        order("mach create")
        order("machine LoadPlatformDescription @microbit_v2.repl")
        order('emulation SetGlobalQuantum "0.001"')
        order("emulation SetGlobalAdvanceImmediately true")
        order("logLevel 3")
        order('sysbus LoadHEX "%s"' % path)
        self.machine = monitor.Machine
        self.bus = self.machine.SystemBus
        for vector in LESSER_FAULT_VECTORS:
            self.write(vector, self.bus.ReadDoubleWord(HARD_FAULT_VECTOR))
        self.cpu, self.uart, self.pwm, self.timer, self.p0 = map(
            self._part, ["cpu", "uart", "pwm", "timer1", "p0"]
        )
        self.leds = [
            [self._part(port).Connections[pin] for port, pin in pins] for pins in (ROWS, COLUMNS)
        ]
        self.received = []  # type: list[int]
        self.samples = None  # type: list[tuple[float, list[bool]]] | None
        self.uart.CharReceived += self.received.append
        self.timer.EventTriggered += self._on_timer
        self.write(NVMC_READY, 1)
        self.bus.AddWatchpointHook(
            NVMC_ERASEPAGE, SysbusAccessWidth.DoubleWord, Access.Write, self._on_erase
        )
        self.interface = interface_chip["InterfaceChip"](self.machine)
        # Renode does not keep a pin's drive.
        self.drives = {}  # type: dict[int, int]
        for pin in range(42):
            address = PIN_CNF[pin // 32] + 4 * (pin % 32)
            self.bus.AddWatchpointHook(
                address, SysbusAccessWidth.DoubleWord, Access.Write, self._drive_hook(pin)
            )
        self.machine.MachineReset += lambda _: self._on_reset()
        self._on_reset()

    def _part(self, name):
        # type: (str) -> IPeripheral
        return self.machine["sysbus." + name]

    def _drive_hook(self, pin):
        # type: (int) -> Callable
        return lambda _cpu, _register, _width, word: self.drives.update({pin: int(word) & DRIVE})

    def _on_reset(self):
        # type: () -> None
        self.cpu.VectorTableOffset = 0
        for pin in BUTTONS:
            self.key(pin, 0)
        self.interface.release()
        for address, word in GUARD:
            self.bus.WriteDoubleWord(address, word, self.cpu)
        for offset in (PWM_ENABLE, PWM_SEQSTART0):
            self.pwm.WriteDoubleWord(offset, 0)
        # The HAL waits for this event, and never clears it.
        self.pwm.WriteDoubleWord(PWM_SEQSTARTED0, 1)

    def _on_erase(self, _cpu, _register, _width, address):
        # type: (ICPU, int, SysbusAccessWidth, int) -> None
        if self.bus.ReadDoubleWord(NVMC_CONFIG) == MAY_ERASE:
            self._part("flash").WriteBytes(int(address), Array[Byte]([0xFF] * PAGE))

    def _on_timer(self, event):
        # type: (int) -> None
        # Renode ignores SHORTS, by which the LEDs' timer clears itself.
        if event == TIMER_COMPARE0:
            self.timer.WriteDoubleWord(TIMER_CLEAR, 1)
        if self.samples is not None:
            self._sample()

    def _sample(self):
        # type: () -> None
        rows, columns = self.leds
        lit = [row.IsSet and not column.IsSet for row in rows for column in columns]
        self.samples.append((self.machine.ClockSource.CurrentValue.TotalSeconds, lit))

    def _port(self):
        # type: () -> str
        hidden = BindingFlags.Instance | BindingFlags.NonPublic
        count = self.uart.GetType().GetProperty("Count", hidden)
        text = "%d,%s" % (count.GetValue(self.uart), to_hex(self.received))
        del self.received[:]
        return text

    def run(self, ms):
        # type: (int) -> None
        EmulationManager.Instance.CurrentEmulation.RunFor(TimeInterval.FromMilliseconds(ms))

    def set_mips(self, mips):
        # type: (int) -> None
        self.cpu.PerformanceInMips = mips

    def key(self, pin, is_down):
        # type: (int, int) -> None
        self.p0.OnGPIO(pin, not is_down)

    def look(self):
        # type: () -> str
        """Each LED's percentage of its row's time. Pins change only after the timer's events."""
        self.samples = []
        self._sample()
        self.run(SCAN_MS)
        self._sample()
        samples, self.samples = self.samples, None
        spans = [(end - start, lit) for (start, _), (end, lit) in zip(samples, samples[1:])]
        seconds = [sum(span for span, lit in spans if lit[led]) for led in range(25)]
        return to_hex(int(round(100 * on / (SCAN_MS / 1000.0 / len(ROWS)))) for on in seconds)

    def tone(self):
        # type: () -> int
        word = self.pwm.ReadDoubleWord
        if not (word(PWM_ENABLE) and word(PWM_SEQSTART0) and word(PWM_PSEL0) == SPEAKER_PIN):
            return 0
        top, duty = word(PWM_COUNTERTOP), self.bus.ReadWord(word(PWM_SEQ0_PTR)) & 0x7FFF
        return int(round(16e6 / (top << word(PWM_PRESCALER)))) if 0 < duty < top else 0

    def press_power_button(self, behaviour):
        # type: (str) -> None
        self.interface.release()
        self.run(10)
        self.interface.press(behaviour)

    def interface_log(self):
        # type: () -> str
        return " ".join(self.interface.log)

    def high_drive_pins(self):
        # type: () -> str
        return to_hex(sorted(pin for pin, drive in self.drives.items() if drive == HIGH_DRIVE))

    def send(self, text):
        # type: (str) -> None
        for byte in Convert.FromHexString(text):
            self.uart.WriteChar(byte)

    def read(self, address, length):
        # type: (int, int) -> str
        return Convert.ToHexString(self.bus.ReadBytes(address, length))

    def write(self, address, word):
        # type: (int, int) -> None
        self.bus.WriteDoubleWord(address, word)

    def power_cycle(self):
        # type: () -> None
        self._part("ram").WriteBytes(0, Array.CreateInstance(Byte, RAM_SIZE))
        self.machine.Reset()

    def call(self, address, until, *registers):
        # type: (int, int, *int) -> None
        for number, value in enumerate(registers):
            self.cpu.SetRegister(number, RegisterValue.Create(value, 32))
        # With interrupts off, as they are in a sleep, Renode would take no lesser fault.
        self.cpu.PRIMASK = RegisterValue.Create(0, 32)
        self.cpu.PC = RegisterValue.Create(address | 1, 32)
        hits = []  # type: list[int]
        self.cpu.AddHook(until & ~1, lambda _, pc: hits.append(pc))
        for _ in range(1000):
            self.run(1)
            if hits:
                return self.cpu.RemoveHooksAt(until & ~1)
        raise RuntimeError("it is at %s, and never reached %#x" % (self.cpu.PC, until))


def serve():
    # type: () -> None
    socket = Sockets.Socket(
        Sockets.AddressFamily.Unix, Sockets.SocketType.Stream, Sockets.ProtocolType.Unspecified
    )
    socket.Connect(Sockets.UnixDomainSocketEndPoint(Environment.GetEnvironmentVariable("DRIVER")))
    stream = Sockets.NetworkStream(socket)
    commands, replies = StreamReader(stream), StreamWriter(stream)
    for line in iter(lambda: commands.ReadLine(), None):
        name, _, rest = line.partition(" ")
        if name == "boot":
            board, result = Board(*rest.split(" ", 1)), None
        else:
            takes_text = name in ("send", "press_power_button")
            result = getattr(board, name)(*([rest] if takes_text else map(int, rest.split())))
        replies.WriteLine("%s,%s" % (board._port(), result))
        replies.Flush()


try:
    serve()
except Exception:
    Console.Error.WriteLine(traceback.format_exc())
Environment.Exit(0)
