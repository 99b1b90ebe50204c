import { LinkifyIt } from 'linkify-it';
import tlds from 'tlds' with { type: 'json' };
import { z } from 'zod';
import { filter, penalty, rightsOfFilter } from './filter';
import { ruleKind } from './rule-kind';

const links = new LinkifyIt({ fuzzyLink: true, fuzzyIP: true, fuzzyEmail: false, urlAuth: true }).tlds(tlds);

function hostOf(address: string): string {
  return (
    URL.parse(/^\w+:\/\//.test(address) ? address : `http://${address.replace(/^\/\//, '')}`)?.hostname ?? ''
  );
}

/** People paste whole addresses, and write subdomains as `*.` or `www.`. */
const Domain = z
  .string()
  .trim()
  .max(300)
  .overwrite((typed) => hostOf(typed.replace(/^\*?\./, '')).replace(/^www\.(?=.*\.)/, ''))
  .refine((host) => host.includes('.'), 'must be a domain, such as example.com');

/** The library is made for prose, and overlooks a link that touches an emoji, a colon or another link. */
function setApart(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/\p{Extended_Pictographic}|\.{2,}|(?=https?:\/\/)/giu, ' ')
    .replace(/(?<!\S)(?!https?:\/\/)[^\s/]+/giu, (start) =>
      start.replace(/[^\p{L}\p{M}\p{N}.-]|^[.-]+/gu, ' '),
    );
}

export const linkFilter = ruleKind({
  settings: z
    .strictObject({
      type: z.literal('link_filter'),
      allowedDomains: z.array(Domain).max(200).default([]).describe('Their subdomains are allowed too.'),
      ...penalty,
    })
    .describe('Catches links, with or without “https://”.'),
  nameOf: () => 'Link filter',
  rightsOf: rightsOfFilter,
  behave(rule) {
    const isAllowed = (host: string): boolean =>
      rule.allowedDomains.some((domain) => `.${host}`.endsWith(`.${domain}`));
    return filter(rule, ({ text }) => {
      return (links.match(setApart(text)) ?? []).some(({ url }) => !isAllowed(hostOf(url)));
    });
  },
});
