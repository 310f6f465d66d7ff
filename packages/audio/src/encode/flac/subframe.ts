import type { BitWriter } from "./bit-writer.ts";
import { foldedResiduals, LinearPrediction, LPC_ORDER } from "./linear-prediction.ts";

const Type = { constant: 0, verbatim: 1, firstLpc: 32 } as const;
const MAX_PARTITION_ORDER = 6;
/** The largest Rice parameter that four bits hold; 15 is an escape. */
const MAX_SHORT_PARAMETER = 14;

interface RicePlan {
  order: number;
  parameters: number[];
  bits: number;
}

/** Codes one channel of blocks of one length (RFC 9639, section 9.2). */
export class SubframeEncoder {
  private readonly prediction: LinearPrediction;
  private readonly residuals: Int32Array;

  constructor(length: number) {
    this.prediction = new LinearPrediction(length);
    this.residuals = new Int32Array(length);
  }

  write(out: BitWriter, samples: Int32Array, bits: number): void {
    const { residuals } = this;
    const writeHeader = (type: number, verbatim: number): void => {
      out.write(type << 1, 8);
      for (let i = 0; i < verbatim; i++) out.write(samples[i], bits);
    };
    if (samples.every((sample) => sample === samples[0])) {
      writeHeader(Type.constant, 1);
      return;
    }
    const precision = bits > 17 ? 15 : 12;
    const predictor = this.prediction.fit(samples, precision);
    const plan =
      samples.length > LPC_ORDER && foldedResiduals(samples, predictor, residuals) && planRice(residuals);
    if (!plan || plan.bits + LPC_ORDER * (bits + precision) >= samples.length * bits) {
      writeHeader(Type.verbatim, samples.length);
      return;
    }
    writeHeader(Type.firstLpc + LPC_ORDER - 1, LPC_ORDER);
    out.write(precision - 1, 4);
    out.write(predictor.shift, 5);
    for (const coefficient of predictor.coefficients) out.write(coefficient, precision);
    const isLong = plan.parameters.some((parameter) => parameter > MAX_SHORT_PARAMETER);
    out.write(isLong ? 1 : 0, 2);
    out.write(plan.order, 4);
    const size = samples.length >> plan.order;
    for (const [i, parameter] of plan.parameters.entries()) {
      out.write(parameter, isLong ? 5 : 4);
      out.writeRice(residuals, Math.max(LPC_ORDER, i * size), (i + 1) * size, parameter);
    }
  }
}

/** Cuts the residuals into the number of equal partitions that codes shortest. Its `bits` is an upper bound. */
function planRice(residuals: Int32Array): RicePlan {
  const { length } = residuals;
  let order = MAX_PARTITION_ORDER;
  while (order > 0 && (length % (1 << order) !== 0 || length >> order <= LPC_ORDER)) order--;
  const sums = new Float64Array(1 << order);
  for (let part = 0, i = LPC_ORDER; part < sums.length; part++) {
    let sum = 0;
    for (const end = (part + 1) * (length >> order); i < end; i++) sum += residuals[i];
    sums[part] = sum;
  }
  let best: RicePlan = { order, parameters: [], bits: Infinity };
  for (; order >= 0; order--) {
    const size = length >> order;
    const plan: RicePlan = { order, parameters: [], bits: 0 };
    for (let part = 0; part < 1 << order; part++) {
      const parameter = Math.max(0, 31 - Math.clz32(sums[part] / size));
      plan.parameters.push(parameter);
      plan.bits += 5 + size * (parameter + 1) + sums[part] / (1 << parameter);
      sums[part >> 1] = part % 2 === 0 ? sums[part] : sums[part >> 1] + sums[part];
    }
    if (plan.bits < best.bits) best = plan;
  }
  return best;
}
