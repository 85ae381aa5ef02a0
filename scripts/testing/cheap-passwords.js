// Loaded ahead of Baton in tests, where hashing would take most of a sign-in's time. It is neither
// in the package nor in the image. A hash records its cost, so those of any cost can be checked.
Object.assign(globalThis, { [Symbol.for('baton.passwordCost')]: { N: 16, r: 8, p: 1 } });
