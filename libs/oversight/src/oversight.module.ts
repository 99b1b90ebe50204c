import { Module } from '@nestjs/common';
import { Retention } from './activity/retention';

@Module({ providers: [Retention] })
export class OversightModule {}
