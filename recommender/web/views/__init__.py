"""The pages."""

from fastapi import APIRouter

from recommender.web.views import accounts, clients, manual, matches, vacancies

router = APIRouter(include_in_schema=False)
for _module in (accounts, clients, manual, matches, vacancies):
    router.include_router(_module.router)
