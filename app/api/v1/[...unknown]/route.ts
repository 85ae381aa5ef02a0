import { Problem } from '@/lib/http/problem';
import { problemResponse } from '@/lib/http/problem-response';

function notFound(): Response {
  return problemResponse(
    new Problem('not_found', 'There is no such route. /api-reference lists them.'),
  );
}

export {
  notFound as DELETE,
  notFound as GET,
  notFound as PATCH,
  notFound as POST,
  notFound as PUT,
};
