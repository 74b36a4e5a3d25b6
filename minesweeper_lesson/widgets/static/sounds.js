// Sounds are made on the spot, so nothing is downloaded.

// [wave, seconds for each note, ...pitches in hertz]
const SOUNDS = {
  reveal: ["sine", 0.05, 520],
  mark: ["triangle", 0.05, 700, 940],
  won: ["triangle", 0.12, 523, 659, 784, 1047],
  lost: ["sawtooth", 0.13, 130, 90, 55],
};

function playSound(name) {
  const audio = (globalThis.msAudio ??= new AudioContext());
  const [type, length, ...pitches] = SOUNDS[name] ?? SOUNDS.reveal;
  audio.resume();
  pitches.forEach((frequency, index) => {
    const at = audio.currentTime + index * length;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length * 1.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length * 1.5);
  });
}
