// Vite leaves `.cts` files alone unless it is told that they are TypeScript.
export default { oxc: { include: /\.c?ts$/ } };
