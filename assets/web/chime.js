// Tells a player that it is their turn, by a sound and by the tab's title.

/** @type {?AudioContext} */
let audio = null;

/** @returns {void} */
export function chime() {
  if (!audio) return;
  audio.resume();
  const [tone, loudness] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.value = 660;
  loudness.gain.setValueAtTime(0.08, audio.currentTime);
  loudness.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(loudness).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

/**
 * @param {boolean} isOwnTurn
 * @returns {void}
 */
export function showTurn(isOwnTurn) {
  document.title = isOwnTurn ? "● Your turn · Recess" : "Recess";
}

// A browser allows sound only after its user has done something. Safari stops it again when the screen locks.
for (const kind of ["click", "keydown"]) {
  addEventListener(kind, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}
