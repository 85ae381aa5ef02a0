/** Unlike the wall clock, this does not run on while a busy machine keeps the process waiting. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
