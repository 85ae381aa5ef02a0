// Loaded into the tests' servers, so that the product needs no setting that weakens passwords.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

const { scrypt } = crypto;
Object.assign(crypto, {
  scrypt: (password, salt, length, _cost, done) => scrypt(password, salt, length, { N: 2 }, done),
});
syncBuiltinESMExports();
