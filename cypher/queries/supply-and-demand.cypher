:param {limit: 20};
// The skills whose share of open jobs most exceeds their share of people.
WITH COUNT { (:User) } AS all_people, COUNT { (j:Job) WHERE j.open AND coalesce(j.closes >= date(), true) } AS all_jobs
MATCH (j:Job)-[:requires_skill]->(s:Skill)
WHERE j.open AND coalesce(j.closes >= date(), true)
WITH s, all_people, all_jobs, count(j) AS jobs
WITH s, all_people, all_jobs, jobs, COUNT { (s)<-[:has_skill]-() } AS people
RETURN s.label AS skill, jobs, people,
  round(1.0 * jobs / all_jobs - CASE all_people WHEN 0 THEN 0 ELSE 1.0 * people / all_people END, 3) AS gap
ORDER BY gap DESC, skill LIMIT $limit;
