// Usage: node pico2.cjs IMAGE.uf2. A Pico 2 with a MAX7219 on SPI0, driven by lines of JSON.
//
// {"send": TEXT, "held": [GPIO...], "ms": N} sends the text over USB, grounds those buttons, and
// runs for N ms of the chip's time or until a whole line has come back. The answer is
// {"received": TEXT, "digits": [the panel's eight rows]}.
const { createInterface } = require("node:readline");
const { RP2350, USBCDC } = require("rp2350js");

const BUTTONS = [13, 14, 15];

const chip = new RP2350({ coreArch: "arm" });
chip.logger = { debug() {}, info() {}, warn() {}, error: (...words) => console.error(...words) };
chip.flash.fill(0xff);
chip.loadFirmware(process.argv[2]);

const usb = new USBCDC(chip.usbCtrl);
let isConnected = false;
let received = "";
usb.onDeviceConnected = () => (isConnected = true);
usb.onSerialData = (bytes) => (received += Buffer.from(bytes).toString("latin1"));

// The emulator ignores the instruction that drives chip select, so the bytes are taken in pairs.
const registers = new Uint8Array(16);
const word = [];
const byteSent = chip.clock.createAlarm(() => chip.spi[0].completeTransmit(0));
chip.spi[0].onTransmit = (byte) => {
  if (word.push(byte) === 2) registers[word.shift()] = word.shift();
  byteSent.schedule(8e9 / chip.spi[0].clockFrequency);
};

function run(ms, isDone) {
  const end = chip.clock.nanos + ms * 1e6;
  while (chip.clock.nanos < end && !isDone()) {
    for (let steps = 0; steps < 1000; steps++) chip.step();
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { send, held, ms } = JSON.parse(line);
  // The emulator has no pull-ups.
  for (const gpio of BUTTONS) chip.gpio[gpio].setInputValue(!held.includes(gpio));
  run(ms, () => isConnected);
  received = "";
  for (const byte of Buffer.from(send)) usb.sendSerialByte(byte);
  run(ms, () => received.endsWith("\n"));
  console.log(JSON.stringify({ received, digits: [...registers.subarray(1, 9)] }));
});
