:param {days: 90, limit: 20};
// The occupations that rose or fell the most, by jobs' posting dates: the latest days, against as many before.
MATCH (j:Job) WHERE j.posted <= date()
WITH max(j.posted) - duration({days: $days}) AS middle
MATCH (j:Job)-[:requires_occupation]->(o:Occupation)
WHERE middle - duration({days: $days}) < j.posted <= date()
WITH o, sum(toInteger(j.posted <= middle)) AS before, sum(toInteger(j.posted > middle)) AS lately
RETURN o.label AS occupation, before, lately, lately - before AS change
ORDER BY abs(change) DESC, occupation LIMIT $limit;
