import { route } from '@/lib/api/route/route';
import { readCompany, saveCompany } from '@/lib/people/company/company';
import { company } from '@/lib/people/company/schemas';

export const GET = route(
  { summary: "Read the company's name and logo", permission: 'settings.change', response: company },
  readCompany,
);

export const PUT = route(
  {
    summary: "Set the company's name or logo. What is left out stays",
    permission: 'settings.change',
    body: company.partial(),
    response: company,
  },
  ({ actor, body }) => saveCompany(actor, body),
);
