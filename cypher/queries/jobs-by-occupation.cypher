:param {limit: 20};
// Open jobs and people in each occupation.
MATCH (j:Job)-[:requires_occupation]->(o:Occupation)
WHERE j.open AND coalesce(j.closes >= date(), true)
WITH o, count(j) AS jobs
RETURN o.label AS occupation, jobs, COUNT { (o)<-[:has_occupation]-() } AS people
ORDER BY jobs DESC, occupation LIMIT $limit;
