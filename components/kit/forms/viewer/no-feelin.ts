// next.config.js puts this in place of form-js's own evaluators, which `form-language.ts` replaces.

function unused(): never {
  throw new Error('form-js reached for its own FEEL evaluator.');
}

export {
  unused as evaluate,
  unused as parseExpression,
  unused as parseToSimpleTree,
  unused as parseUnaryTests,
  unused as unaryTest,
};
