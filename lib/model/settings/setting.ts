export interface Setting {
  model: string | null;
  effort: string | null;
}

export const settingOf = ({ model, effort }: Setting): Setting => ({ model, effort });

export const settingKey = ({ model, effort }: Setting): string => `${model} ${effort}`;

export const isSameSetting = (a: Setting, b: Setting): boolean => a.model === b.model && a.effort === b.effort;
