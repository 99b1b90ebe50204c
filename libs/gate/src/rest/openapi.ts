import { REFUSAL_STATUS } from '@stagedoor/kernel';
import { z } from 'zod';
import type { AnyOperation } from '../operations/catalogue';
import { jsonSchemaOf } from '../operations/json-schema';
import type { Settings } from '../settings';
import { sessionCookie } from './session-cookie';

const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(REFUSAL_STATUS)),
  detail: z.string(),
  page: z.string().optional(),
  retryAfterSeconds: z.int().optional(),
});

export function openApiOf(operations: readonly AnyOperation[], { publicUrl, version }: Settings): object {
  return {
    openapi: '3.1.0',
    info: {
      title: 'Stagedoor',
      version,
      description: `Every request must carry the header \`Origin: ${publicUrl}\`.`,
    },
    servers: [{ url: publicUrl }],
    paths: Object.fromEntries(operations.map((one) => [`/api/${one.name}`, { post: endpointOf(one) }])),
    components: {
      securitySchemes: { session: { type: 'apiKey', in: 'cookie', name: sessionCookie(publicUrl).name } },
      responses: {
        Problem: {
          description: 'The call was refused.',
          content: { 'application/problem+json': { schema: jsonSchemaOf(Problem, 'output') } },
        },
      },
    },
  };
}

function endpointOf({ name, title, summary, input, output, callers, guard }: AnyOperation): object {
  return {
    operationId: name,
    summary: title,
    description: summary,
    'x-guard': guard,
    security: callers.includes('visitor') ? [] : [{ session: [] }],
    requestBody: { content: { 'application/json': { schema: jsonSchemaOf(input, 'input') } } },
    responses: {
      200: {
        description: 'Done.',
        content: { 'application/json': { schema: jsonSchemaOf(output, 'output') } },
      },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}
