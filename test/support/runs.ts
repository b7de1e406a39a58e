/** A property's number of runs. `SEATWISE_TEST_RUNS=100` makes every property that uses it 100 times as long. */
export const runs = (count) => ({ numRuns: count * Number(process.env.SEATWISE_TEST_RUNS ?? 1) });
