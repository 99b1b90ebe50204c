import {
  Catch,
  HttpException,
  NotFoundException,
  type ArgumentsHost,
  type ExceptionFilter,
} from '@nestjs/common';
import { sendProblem } from '@stagedoor/gate';
import { notFound, Refusal } from '@stagedoor/kernel';
import type { Response } from 'express';

/** Every failure leaves as an RFC 9457 problem, those of the framework too. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    if (response.headersSent) response.destroy();
    else sendProblem(response, inOurWords(error));
  }
}

function inOurWords(error: unknown): unknown {
  if (error instanceof NotFoundException) return notFound('address');
  const malformed = error instanceof URIError || (error instanceof HttpException && error.getStatus() < 500);
  return malformed ? new Refusal('invalid_input', 'The address is not well formed.') : error;
}
