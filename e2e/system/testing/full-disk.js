// Loaded into a server with --import: writes to files fail while the file FULL_DISK_SWITCH exists.
import fs from 'node:fs';

const { writeSync } = fs;

fs.writeSync = (descriptor, ...rest) => {
  if (fs.existsSync(process.env.FULL_DISK_SWITCH) && fs.fstatSync(descriptor).isFile()) {
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  }
  return writeSync(descriptor, ...rest);
};
