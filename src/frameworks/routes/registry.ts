/** Every web framework. Where several could claim a receiver of unknown value, the earlier one does. */

import type { Project } from "../project.ts";
import { actix } from "./actix.ts";
import { aspNet } from "./aspnet.ts";
import { axum } from "./axum.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { djangoRest } from "./django-rest.ts";
import { echo } from "./echo.ts";
import { express } from "./express.ts";
import { fastApi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import { gin } from "./gin.ts";
import { hono } from "./hono.ts";
import { jaxRs } from "./jax-rs.ts";
import { laravel } from "./laravel.ts";
import type { FileRoute, WebFramework } from "./model.ts";
import { nest } from "./nest.ts";
import { netHttp } from "./net-http.ts";
import { next } from "./next.ts";
import { nuxt } from "./nuxt.ts";
import { phoenix } from "./phoenix.ts";
import { rails } from "./rails.ts";
import { spring } from "./spring.ts";
import { svelteKit } from "./sveltekit.ts";
import { symfony } from "./symfony.ts";

export const WEB_FRAMEWORKS: readonly WebFramework[] = [
  ...[flask, fastApi, django, djangoRest],
  ...[fastify, hono, express, nest, next, svelteKit, nuxt],
  ...[spring, jaxRs],
  ...[gin, echo, chi, netHttp],
  ...[rails, phoenix, laravel, symfony, aspNet, actix, axum],
];

/** The files that are routes by their paths. */
export function routeFiles(project: Project): Map<string, FileRoute> {
  const rules = WEB_FRAMEWORKS.flatMap(({ fileRoute }) => fileRoute ?? []);
  const found = new Map<string, FileRoute>();
  for (const file of project.files) {
    for (const rule of rules) {
      const route = rule(file, project);
      if (route) {
        found.set(file, route);
        break;
      }
    }
  }
  return found;
}
